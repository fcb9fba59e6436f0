type Area = "localStorage" | "sessionStorage";

const FORMAT = 1;
const keyOf = (name: string) => `research.${FORMAT}.${name}`;
let isForgotten = false;

export function recall<Value>(area: Area, name: string): Value | undefined {
  try {
    return JSON.parse(window[area].getItem(keyOf(name)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep(area: Area, name: string, value: unknown): void {
  if (isForgotten) return;
  try {
    if (value === undefined) window[area].removeItem(keyOf(name));
    else window[area].setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // Storage is full or turned off. The page works on, and forgets at a reload.
  }
}

/** Empties the tab's storage, and keeps it empty while the page is being left. */
export function forgetTab(): void {
  isForgotten = true;
  try {
    sessionStorage.clear();
  } catch {
    // Storage is turned off, so it holds nothing.
  }
}
