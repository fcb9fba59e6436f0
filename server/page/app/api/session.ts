import { forgetTab, keep, recall } from "../state/storage.js";
import { Store } from "../state/store.js";

const stored = () => recall<string>("localStorage", "token");

export const session = new Store<{ token?: string | undefined; wasRefused?: boolean }>({ token: stored() });
export const isLost = new Store(false);

export function signIn(token: string): void {
  const fitsHeader = /^[ -~]+$/.test(token);
  session.set(fitsHeader ? { token } : { wasRefused: true });
}

/** Only a new page holds nothing of what the user read and typed. */
function leave(): void {
  forgetTab();
  history.replaceState(null, "", location.pathname);
  location.reload();
}

export function signOut(): void {
  keep("localStorage", "token", undefined);
  leave();
}

/** A token is stored only once the server has taken it, so that a stale link signs no other tab out. */
export const keepToken = () => keep("localStorage", "token", session.value.token);

export function refuse(token: string | undefined): void {
  if (token === session.value.token) session.set({ wasRefused: true });
}

export function takeTokenFromAddress(): void {
  const given = /^#token=(.*)$/.exec(location.hash)?.[1];
  if (given === undefined) return;
  history.replaceState(null, "", `${location.pathname}#/`);
  signIn(new URLSearchParams(`token=${given.replaceAll("+", "%2B")}`).get("token") ?? "");
}

addEventListener("storage", ({ key }) => {
  if (!key?.endsWith(".token")) return;
  if (stored() === undefined) leave();
  else if (stored() !== session.value.token) session.set({ token: stored() });
});
