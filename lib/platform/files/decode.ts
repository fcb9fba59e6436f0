import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { labelToName } from "@exodus/bytes/encoding-lite.js";
import iconv from "iconv-lite";
import encodings from "./data/encodings.json" with { type: "json" };

const require = createRequire(import.meta.url);

const CANDIDATES = encodings.undeclared.join(" ").split(" ");
/** A sign or two fits any alphabet, and would turn £ into Ł. Windows-1252 is by far the commonest, so it needs only this share of another's score. */
const WESTERN_SHARE = 0.4;
/** Bytes with no letter, and what UTF-8's accents and quotation marks look like in a Western encoding. */
const GARBLED = /\uFFFD|â€|Ã[\u00A0-\u00BF]/;

/** Such bytes are never taken for any encoding but UTF-8. */
export const isPlainUtf8 = (bytes: Buffer) => isUtf8(bytes) && !bytes.includes(0);

/** The text of some bytes, and whether its letters may be wrong. `label` is the encoding that they claim to be in. */
export function decode(bytes: Buffer, label = ""): { text: string; encoding: string; isDoubtful: boolean } {
  // The detector needs a second for every 15 MB.
  if (!label && isPlainUtf8(bytes)) return { text: iconv.decode(bytes, "utf-8"), encoding: "utf-8", isDoubtful: false };
  // Loaded on first use, since every command imports this module.
  const { chardet }: typeof import("jschardet") = require("jschardet");
  const ranked = chardet.detectAll(bytes, {
    includeEncodings: CANDIDATES,
    // One stray NUL in a short file passes for UTF-16 with no BOM, which would have one beside each space.
    excludeEncodings: /[ \n]\0/.test(bytes.toString("latin1", 0, 1000)) ? null : ["utf-16-le", "utf-16-be"],
    maxBytes: bytes.length || 1,
    ignoreThreshold: true,
  });
  const [best] = ranked;
  const least = /125\d|koi8/i.test(best?.encoding ?? "") ? WESTERN_SHARE * (best?.confidence ?? 0) : 1;
  const found = ranked.find(({ encoding, confidence }) => encoding?.endsWith("1252") && confidence >= least) ?? best;
  const detected = found?.encoding?.replace(/-sig/i, "") ?? "utf-8";
  // A label outlives a change of encoding, so it counts only where the bytes do not speak for themselves.
  const declared = /^(?:utf|ascii)/i.test(found?.encoding ?? "") ? null : labelToName(label);
  const encoding = declared && iconv.encodingExists(declared) ? declared : detected;
  const text = iconv.decode(bytes, encoding);
  const isGuess = !declared && (found?.confidence ?? 0) < chardet.MINIMUM_THRESHOLD;
  return { text, encoding, isDoubtful: !isUtf8(bytes) && (isGuess || GARBLED.test(text)) };
}
