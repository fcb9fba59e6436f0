import { ImportedXmlComponent } from "docx";
import { COLOURS, type Picture, type Shape, type Tone, widthOf } from "../../pictures/picture.js";
import { writable } from "./writable.js";

type Element = ImportedXmlComponent;

const MAIN = "http://schemas.openxmlformats.org/drawingml/2006/main";
const GROUP = "http://schemas.microsoft.com/office/word/2010/wordprocessingGroup";
const SHAPE = "http://schemas.microsoft.com/office/word/2010/wordprocessingShape";
/** Of a text's box, in ems: its height, and how far its top is above the baseline. */
const BOX = { height: 1.5, top: 1 };
const JUSTIFIED = { start: "left", middle: "center", end: "right" };

function element(name: string, attributes: Record<string, string | number> = {}, ...children: (Element | string)[]) {
  const made = new ImportedXmlComponent(name, attributes);
  for (const child of children) made.push(child);
  return made;
}

const emu = (points: number) => Math.round(points * 12_700);
const hex = (tone: Tone) => COLOURS[tone].slice(1);
const filled = (tone: Tone) => element("a:solidFill", {}, element("a:srgbClr", { val: hex(tone) }));
const stroked = (tone: Tone, width: number) => element("a:ln", { w: emu(width) }, filled(tone));
const valued = (name: string, value: string | number) => element(name, { "w:val": value });

const frame = ([x = 0, y = 0, width = 0, height = 0]: number[], [offset, extent] = ["a:off", "a:ext"]) => [
  element(offset ?? "", { x: emu(x), y: emu(y) }),
  element(extent ?? "", { cx: emu(width), cy: emu(height) }),
];

const outline = (geometry: string, box: number[], paint: Element[], flipV = 0) =>
  element(
    "wps:spPr",
    {},
    element("a:xfrm", { flipV }, ...frame(box)),
    element("a:prstGeom", { prst: geometry }, element("a:avLst")),
    ...paint,
  );

function textBox({ x, y, text, size, anchor, tone }: Extract<Shape, { kind: "text" }>, picture: Picture): Element[] {
  // A box that stood out of the picture would shrink it, so each takes the room that there is on its side.
  const reach = anchor === "middle" ? Math.min(x, picture.width - x, widthOf(text)) : 0;
  const [left, right] = { start: [x, picture.width], middle: [x - reach, x + reach], end: [0, x] }[anchor];
  const top = Math.max(0, y - BOX.top * size);
  const box = [left ?? 0, top, (right ?? 0) - (left ?? 0), Math.min(BOX.height * size, picture.height - top)];
  const spacing = { "w:before": 0, "w:after": 0, "w:line": Math.round(size * 25), "w:lineRule": "exact" };
  const paragraph = element(
    "w:p",
    {},
    element("w:pPr", {}, element("w:spacing", spacing), valued("w:jc", JUSTIFIED[anchor])),
    element(
      "w:r",
      {},
      element("w:rPr", {}, valued("w:color", hex(tone)), valued("w:sz", Math.round(size * 2))),
      element("w:t", { "xml:space": "preserve" }, writable(text)),
    ),
  );
  return [
    element("wps:cNvSpPr", { txBox: 1 }),
    outline("rect", box, [element("a:noFill"), element("a:ln", {}, element("a:noFill"))]),
    element("wps:txbx", {}, element("w:txbxContent", {}, paragraph)),
    element("wps:bodyPr", { wrap: "square", lIns: 0, tIns: 0, rIns: 0, bIns: 0, anchor: "t" }, element("a:noAutofit")),
  ];
}

function partsOf(shape: Shape, picture: Picture): Element[] {
  if (shape.kind === "text") return textBox(shape, picture);
  if (shape.kind === "circle") {
    const { x, y, radius, hollow, tone } = shape;
    const box = [x - radius, y - radius, 2 * radius, 2 * radius];
    const paint = [filled(hollow ? "paper" : tone), stroked(tone, 1.5)];
    return [element("wps:cNvSpPr"), outline("ellipse", box, paint), element("wps:bodyPr")];
  }
  const { x1, y1, x2, y2, tone, width } = shape;
  const box = [Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1), Math.abs(y2 - y1)];
  const rises = Number((x2 - x1) * (y2 - y1) < 0);
  return [element("wps:cNvCnPr"), outline("line", box, [stroked(tone, width)], rises), element("wps:bodyPr")];
}

/** A run that holds the picture as Word's own shapes, whose labels are text in the reader's fonts. */
export function drawingRun(picture: Picture, nextId: () => number): Element {
  const { width, height, caption, description, shapes } = picture;
  const whole = [0, 0, width, height];
  const shapeOf = (parts: Element[]) => {
    const id = nextId();
    return element("wps:wsp", {}, element("wps:cNvPr", { id, name: `Shape ${id}` }), ...parts);
  };
  // LibreOffice sizes a group by its shapes, so an unseen one spans it.
  const ground = [
    element("wps:cNvSpPr"),
    outline("rect", whole, [element("a:noFill"), element("a:ln", {}, element("a:noFill"))]),
    element("wps:bodyPr"),
  ];
  const group = element(
    "wpg:wgp",
    { "xmlns:wpg": GROUP, "xmlns:wps": SHAPE },
    element("wpg:cNvGrpSpPr"),
    element("wpg:grpSpPr", {}, element("a:xfrm", {}, ...frame(whole), ...frame(whole, ["a:chOff", "a:chExt"]))),
    ...[ground, ...shapes.map((shape) => partsOf(shape, picture))].map(shapeOf),
  );
  const inline = element(
    "wp:inline",
    { distT: 0, distB: 0, distL: 0, distR: 0 },
    element("wp:extent", { cx: emu(width), cy: emu(height) }),
    element("wp:docPr", { id: nextId(), name: writable(caption), descr: writable(description) }),
    element("a:graphic", { "xmlns:a": MAIN }, element("a:graphicData", { uri: GROUP }, group)),
  );
  return element("w:r", {}, element("w:drawing", {}, inline));
}
