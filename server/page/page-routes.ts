import type { HttpBindings } from "@hono/node-server";
import type { Hono } from "hono";

export function addPage(_app: Hono<{ Bindings: HttpBindings }>): void {}
