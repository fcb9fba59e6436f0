import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { labelToName } from "@exodus/bytes/encoding-lite.js";
import iconv from "iconv-lite";
import encodings from "./data/encodings.json" with { type: "json" };

const require = createRequire(import.meta.url);

/** Windows-1250 and KOI8-R are left out, since they take Western tables for their own and turn £ into Ł or ё. */
const CANDIDATES = encodings.undeclared.join(" ").split(" ");
/** Bytes with no letter, and what UTF-8's accents and quotation marks look like in a Western encoding. */
const GARBLED = /\uFFFD|â€|Ã[\u00A0-\u00BF]/;

/** The text of some bytes, and whether its letters may be wrong. `label` is the encoding that they claim to be in. */
export function decode(bytes: Buffer, label = ""): { text: string; encoding: string; isDoubtful: boolean } {
  // Loaded on first use, since every command imports this module.
  const { chardet }: typeof import("jschardet") = require("jschardet");
  const found = chardet.detect(bytes, { includeEncodings: CANDIDATES, maxBytes: bytes.length || 1 });
  const detected = found.encoding?.replace("-SIG", "") ?? "utf-8";
  // A label outlives a change of encoding, so it counts only where the bytes do not speak for themselves.
  const declared = /^(?:utf|ascii)/i.test(found.encoding ?? "") ? null : labelToName(label);
  const encoding = declared && iconv.encodingExists(declared) ? declared : detected;
  const text = iconv.decode(bytes, encoding);
  const isGuess = !declared && found.confidence < chardet.MINIMUM_THRESHOLD;
  return { text, encoding, isDoubtful: !isUtf8(bytes) && (isGuess || GARBLED.test(text)) };
}
