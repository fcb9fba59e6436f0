import { oneLine } from "../../../text/terms.js";
import { asShownIn } from "../symbol-fonts.js";
import { childAt, childrenOf, descendantsOf, textIn, type XmlElement } from "../xml/tree.js";

function runText(run: XmlElement): string {
  if (run.name === "a:br") return "\n";
  const properties = childAt(run, "a:rPr");
  if (/^(?:sng|dbl)Strike$/.test(properties?.attributes.strike ?? "")) return "";
  return asShownIn(childAt(properties, "a:latin")?.attributes.typeface, textIn(childAt(run, "a:t")));
}

/** The DrawingML paragraphs below an element, on one line. */
export function drawingLine(holder: XmlElement | undefined): string {
  const paragraphs = descendantsOf(holder, "a:p").map((one) => childrenOf(one, "a:r", "a:fld", "a:br").map(runText));
  return oneLine(paragraphs.map((runs) => runs.join("")).join(" "));
}
