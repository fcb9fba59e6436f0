import {
  descendants,
  type Element,
  isBlock,
  isElement,
  type Node,
  parentOf,
  setChildren,
  textIn,
  textNode,
} from "./nodes.js";

const NOT_CONTENT = /^(?:hidden|password|search|submit|reset|button|image|file|range|color)$/i;

const isBox = (node: Element) =>
  node.name === "input"
    ? /^(?:checkbox|radio)$/i.test(node.attribs.type ?? "")
    : /^(?:checkbox|radio)$/.test(node.attribs.role ?? "") && "aria-checked" in node.attribs;

const markOf = ({ attribs }: Element) =>
  textNode("checked" in attribs || attribs["aria-checked"] === "true" ? " ☒ " : " ☐ ");

const texts = (node: Node) => (isElement(node) ? descendants(node) : [node]).filter((one) => one.type === "text");
const firstWords = (node: Node) => texts(node).find(({ data }) => /\S/.test(data));

/** A closed list shows its first option when none is chosen, which is a prompt if it has no value. */
function chosenOptions(select: Element): string {
  const options = descendants(select).filter((node): node is Element => isElement(node) && node.name === "option");
  const chosen = options.filter(({ attribs }) => "selected" in attribs);
  const isOpen = "multiple" in select.attribs || Number(select.attribs.size) > 1;
  return (isOpen ? chosen : [chosen.at(-1) ?? options[0]])
    .flatMap((option) => (option && option.attribs.value !== "" ? [option] : []))
    .map((option) => option.attribs.label ?? textIn(option).trim())
    .join(", ");
}

/** In "Passed ☐ Failed ☒" the line ends in a box, so each box belongs to the words before it. */
function boxesFirst(parent: Element, boxes: ReadonlySet<Node>): void {
  const lines: Node[][] = [[]];
  for (const node of parent.children) {
    if (isBlock(node) || (isElement(node) && node.name === "br")) lines.push([node], []);
    else lines.at(-1)?.push(node);
  }
  const reordered = lines.flatMap((line) => {
    const shown = line.filter((node) => boxes.has(node) || firstWords(node));
    const [first, last] = [shown[0], shown.at(-1)];
    if (!first || !last || boxes.has(first) || !boxes.has(last)) return line;
    let start = 0;
    const moved = line.flatMap((node, at) => {
      if (!boxes.has(node)) return [];
      const label = line.slice(start, at);
      start = at + 1;
      return [node, ...label];
    });
    return moved.concat(line.slice(start));
  });
  setChildren(parent, reordered);
}

/** Writes what is filled in as text. A box goes into its label, since styled forms hide the box and draw another there. */
export function writeControls(elements: readonly Element[]): void {
  const labels = elements.filter(({ name }) => name === "label");
  const labelFor = new Map(labels.toReversed().map((label) => [label.attribs.for, label]));
  const unlabelled = new Set<Element>();
  for (const element of elements) {
    const { name, attribs } = element;
    if (isBox(element)) {
      const around = [parentOf(element), parentOf(element.parent ?? element)].find((one) => one?.name === "label");
      const label = around ?? (attribs.id ? labelFor.get(attribs.id) : undefined);
      const words = (label && firstWords(label)) ?? firstWords(element);
      if (words) words.data = `${markOf(element).data}${words.data}`;
      else {
        setChildren(element, [markOf(element)]);
        unlabelled.add(element);
      }
    } else if (name === "select") setChildren(element, [textNode(` ${chosenOptions(element)} `)]);
    else if (name === "textarea") setChildren(element, [textNode(" "), ...element.children, textNode(" ")]);
    else if (name === "input" && attribs.value && !NOT_CONTENT.test(attribs.type ?? ""))
      setChildren(element, [textNode(` ${attribs.value} `)]);
  }
  for (const parent of new Set([...unlabelled].map(parentOf))) if (parent) boxesFirst(parent, unlabelled);
  for (const element of elements) if (/^(?:input|select|textarea)$/.test(element.name)) element.name = "span";
}
