import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { Static, TProperties, TSchema } from "typebox";

export type HttpContext = Context<{ Bindings: HttpBindings }>;

/** An object's schema. TypeBox's own type for one does not take an object with no required field. */
export type Fields = TSchema & { properties: TProperties; required?: readonly string[] | undefined };

interface Described {
  /** The operation's id in the OpenAPI document. */
  name: string;
  summary: string;
  method: "get" | "post" | "patch" | "delete";
  /** Under /api/v1, such as `documents/{id}`. */
  path: string;
  query?: Fields;
  /** Optional headers, which the handler reads itself. */
  headers?: TProperties;
  body?: Fields;
  /** A multipart body, which the handler reads itself. */
  form?: Fields;
  /** 200 by default. */
  status?: 201 | 202;
  /** With one of these, the handler makes the Response, and `reply` describes each event. */
  stream?: "events" | "file";
  reply: TSchema;
}

interface Asked<Query, Body> {
  param(name: string): string;
  query: Query;
  body: Body;
  /** Aborts when the caller leaves. */
  signal: AbortSignal;
  context: HttpContext;
}

/** One operation. Its schemas check the request and make the OpenAPI document. */
export interface Route extends Described {
  handle(asked: Asked<unknown, unknown>): Promise<unknown>;
}

export function route<Reply extends TSchema, Query extends Fields = Fields, Body extends Fields = Fields>(
  described: Described & { query?: Query; body?: Body; reply: Reply },
  handle: (asked: Asked<Static<Query>, Static<Body>>) => Promise<NoInfer<Static<Reply>> | Response>,
): Route {
  return { ...described, handle };
}

/** A group of routes, with whatever works behind them. */
export interface ServerPart {
  routes: Route[];
  /** Whether work that is waiting or under way here reads this source. */
  reads?(source: string): Promise<boolean>;
  /** Stops its background work on libraries while one is renamed or deleted. */
  pausedFor?(change: () => Promise<void>): Promise<void>;
  close(): Promise<void>;
}
