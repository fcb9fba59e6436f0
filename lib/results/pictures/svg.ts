import { escapeMarkup } from "../../platform/templates/template-files.js";
import { COLOURS, type Picture, type Shape } from "./picture.js";

function element(name: string, attributes: Record<string, string | number>, inner = ""): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? Number(value.toFixed(1)) : escapeMarkup(value)}"`,
  );
  return `<${name}${pairs.join("")}>${inner}</${name}>`;
}

function drawn(shape: Shape): string {
  const [colour, named] = [COLOURS[shape.tone], { class: `tone-${shape.tone}` }];
  if (shape.kind === "line") {
    const { x1, y1, x2, y2, width } = shape;
    return element("line", { ...named, x1, y1, x2, y2, stroke: colour, "stroke-width": width });
  }
  if (shape.kind === "circle") {
    const { x, y, radius, hollow } = shape;
    const paint = { fill: hollow ? COLOURS.paper : colour, stroke: colour, "stroke-width": 1.5 };
    return element("circle", { class: `${named.class}${hollow ? " hollow" : ""}`, cx: x, cy: y, r: radius, ...paint });
  }
  const { x, y, text, size, anchor } = shape;
  const look = { fill: colour, "font-size": size, "text-anchor": anchor };
  return element("text", { ...named, x, y, ...look }, escapeMarkup(text));
}

export const svgOf = ({ width, height, description, shapes }: Picture): string =>
  element(
    "svg",
    { xmlns: "http://www.w3.org/2000/svg", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description },
    shapes.map(drawn).join(""),
  );
