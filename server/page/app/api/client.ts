import type { Failure } from "../../../../schemas/api/common.js";
import { isLost, refuse, session } from "./session.js";

export const LOST: Failure = { code: "server-lost", message: "", hint: "" };

export class ApiError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export const failureOf = (error: unknown): Failure => (error instanceof ApiError ? error.failure : LOST);

export interface Call {
  method?: "POST" | "PATCH" | "DELETE";
  body?: object;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** A template tag that escapes each value for a place in a path or a query. */
export const path = (parts: TemplateStringsArray, ...values: (string | number)[]) =>
  String.raw({ raw: parts }, ...values.map(encodeURIComponent));

export async function send(address: string, { body, method, headers, signal }: Call = {}): Promise<Response> {
  const { token } = session.value;
  const isJson = body && !(body instanceof FormData);
  const response = await fetch(`api/v1/${address}`, {
    method: method ?? (body ? "POST" : "GET"),
    body: isJson ? JSON.stringify(body) : (body as FormData | undefined),
    headers: { Authorization: `Bearer ${token}`, ...(isJson && { "Content-Type": "application/json" }), ...headers },
    signal,
  }).catch((error) => {
    if (!signal?.aborted) isLost.set(true);
    throw error;
  });
  const failure: Failure | undefined = response.ok ? undefined : (await response.json().catch(() => null))?.error;
  // An error in another shape is a proxy's, speaking for a server that it cannot reach.
  isLost.set(response.status >= 502 && !failure);
  if (response.ok) return response;
  if (response.status === 401) refuse(token);
  const unexplained = { code: "http", message: `The request failed with status ${response.status}.`, hint: "" };
  throw new ApiError(failure ?? (isLost.value ? LOST : unexplained));
}

export const call = async <Reply>(address: string, options?: Call): Promise<Reply> =>
  (await send(address, options)).json();
