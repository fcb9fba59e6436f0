import Type from "typebox";
import { section } from "./section.js";

export const FetchSettings = Type.Object(
  {
    per_host: Type.Integer({ minimum: 1, maximum: 16, default: 2 }),
    retries: Type.Integer({ minimum: 0, maximum: 10, default: 3 }),
    timeout_seconds: Type.Number({ exclusiveMinimum: 0, maximum: 3600, default: 30 }),
    max_mb: Type.Number({ exclusiveMinimum: 0, maximum: 1024, default: 20 }),
    max_redirects: Type.Integer({ minimum: 0, maximum: 20, default: 5 }),
    max_crawl_delay_seconds: Type.Number({ minimum: 0, maximum: 3600, default: 10 }),
    /** Lets a name that only the proxy can resolve go to the proxy unchecked. */
    trust_proxy: Type.Boolean({ default: false }),
    /** Sources that someone other than the user named, which must be public. The server sets it for its callers. */
    untrusted_urls: Type.Optional(Type.Array(Type.String())),
  },
  section,
);
export type FetchSettings = Type.Static<typeof FetchSettings>;
