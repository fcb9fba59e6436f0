import { describe, expect, test } from "vitest";
import { cell, content, list, object, openDocument, p, part, row, span, style } from "./open-document-file.js";
import { readFile, textOf } from "./read-file.js";

const STRUCK = 'style:text-line-through-style="solid"';
const styles = [
  style("Struck", STRUCK),
  style("Child", "", { parent: "Struck" }),
  style("Plain", 'style:text-line-through-style="none"', { parent: "Struck" }),
  style("Void", STRUCK, { family: "paragraph" }),
  style("Loop", "", { parent: "Loop" }),
  style("Hidden", 'text:display="none"'),
  style("Greek", 'style:font-name="F1"'),
  style("Up", 'style:text-position="super 58%"'),
  style("Down", 'style:text-position="-33% 58%"'),
  `<text:list-style style:name="N"><text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="." text:start-value="4"/>
    <text:list-level-style-number text:level="2" style:num-format="a" text:display-levels="2" style:num-suffix=")"/></text:list-style>`,
  ...Object.entries({ Open: "☐", Done: "☑" }).map(
    ([name, box]) =>
      `<text:list-style style:name="${name}"><text:list-level-style-bullet text:level="1" text:bullet-char="${box}"/></text:list-style>`,
  ),
].join("");
const odt = (body, options = {}) => openDocument("text", body, { styles, ...options });
const lines = async (body, options = {}) => (await textOf("a.odt", odt(body, options))).split(/\n+/);
const note = (text) =>
  `<text:note><text:note-citation>i</text:note-citation><text:note-body>${p(text)}</text:note-body></text:note>`;

describe("a paragraph", () => {
  const ticked = '<field:param field:name="Checkbox_Checked" field:value="true"/>';
  const mark = (inside) =>
    `<field:fieldmark field:type="vnd.oasis.opendocument.field.FORMCHECKBOX">${inside}</field:fieldmark>`;

  test.each([
    [
      "struck by a parent style",
      p(`in ${span("30", "Child")}${span("60", "Plain")} ${span("days", "Loop")}`),
      "in 60 days",
    ],
    ["struck whole", p(`No dogs.${note("Nor cats.")}`, "Void") + p(`Old ${span("New", "Plain")}`, "Void"), "New"],
    [
      "with hidden text",
      p(`Seen${span(" not", "Hidden")}<text:hidden-text text:is-hidden="true">no</text:hidden-text>`),
      "Seen",
    ],
    ["hidden by a field", p('<text:hidden-paragraph text:is-hidden="true"/>No') + p("Yes"), "Yes"],
    ["in Symbol", p(`50 ${span("m", "Greek")}g, ${span("\uF0B3", "Greek")} 65`), "50 µg, ≥ 65"],
    ["off the line", p(`10${span("6", "Up")} t of CO${span("2", "Down")}`), "10^6 t of CO2"],
    ["with spaces", p('a<text:s text:c="999999999"/>b<text:tab/>c<text:line-break/>d'), "a b c\nd"],
    [
      "with a gloss",
      p("<text:ruby><text:ruby-base>港</text:ruby-base><text:ruby-text>みなと</text:ruby-text></text:ruby>"),
      "港",
    ],
    ["with a prompt", p("Name: <text:placeholder>Your name</text:placeholder>"), "Name:"],
    ["with Word's boxes", p(`${mark("")} Yes ${mark(ticked)} No`), "☐ Yes ☒ No"],
    [
      "with a content control",
      p('<loext:content-control loext:checkbox="true" loext:checked="true">x</loext:content-control> Tea'),
      "☒ Tea",
    ],
    ["with notes", p(`A${note("One.")} B${note("Two.")}`), "A[^1] B[^2]\n\n[^1]: One.\n\n[^2]: Two."],
    [
      "with a text box",
      p(`Be<draw:frame><draw:text-box>${p("Box")}</draw:text-box><svg:desc>Alt</svg:desc></draw:frame>fore`),
      "Before\n\nBox",
    ],
  ])("%s", async (_, body, expected) => {
    expect(await textOf("a.odt", odt(body))).toBe(expected);
  });
});

test("a form's controls show their state", async () => {
  const form = `<office:forms><form:form><form:checkbox form:id="a" form:label="Pets" form:state="checked" form:current-state="unchecked"/>
    <form:radio form:id="b" form:label="Flat" form:current-selected="true"/><form:text form:id="c" form:current-value="Ann"/></form:form></office:forms>`;
  const shapes = ["a", "b", "c"].map((id) => p(`<draw:control draw:control="${id}"/>`));
  expect(await lines(form + shapes.join(""))).toEqual(["☐ Pets", "☒ Flat", "Ann"]);
});

test("tracked changes are accepted, wherever a deletion is stored", async () => {
  const region = (id, kind, inside = "") =>
    `<text:changed-region text:id="${id}"><text:${kind}>${inside}</text:${kind}></text:changed-region>`;
  const changed = (id, text) =>
    `<text:change-start text:change-id="${id}"/>${text}<text:change-end text:change-id="${id}"/>`;
  const changes = `<text:tracked-changes>${region("a", "deletion", p("30"))}${region("b", "deletion")}${region("c", "insertion")}</text:tracked-changes>`;
  expect(
    await lines(changes + p(`<text:change text:change-id="a"/>${changed("b", "45")}${changed("c", "60")} days`)),
  ).toEqual(["60 days"]);
});

test("lists and headings have their numbers", async () => {
  const outline = `<text:outline-style><text:outline-level-style text:level="1" style:num-format="I"/>
    <text:outline-level-style text:level="2" style:num-format="1" text:display-levels="2"/></text:outline-style>`;
  const body = [
    '<text:h text:outline-level="1">Terms</text:h><text:h text:outline-level="2">Rent</text:h>',
    list('xml:id="one" text:style-name="N"', p("Pay") + list("", p("monthly"))),
    list('text:style-name="N"', p("Anew")),
    list('text:style-name="N" text:continue-list="one"', list("", p("by bank")), p("Struck", "Void"), p("Leave")),
    list('text:style-name="Open"', p("Passed")),
    list('text:style-name="Done"', p("Failed")),
  ];
  expect(await lines(body.join(""), { styles: styles + outline })).toEqual([
    "# I Terms",
    "## I.1 Rent",
    "4. Pay",
    "  4.a) monthly",
    "4. Anew",
    "  4.b) by bank",
    "6. Leave",
    "- ☐ Passed",
    "- ☒ Failed",
  ]);
});

describe("a table", () => {
  const covered = "<table:covered-table-cell/>";
  const table = (head, ...rows) =>
    `<table:table><table:table-header-rows>${head}</table:table-header-rows>${rows.join("")}</table:table>`;
  const head = row(cell("Port"), cell("Ebb"), cell("Flow"));

  test("keeps values in their columns past merged, covered and repeated cells", async () => {
    const body = table(
      head,
      row(cell("North", 'table:number-rows-spanned="2"'), cell("2", 'table:number-columns-repeated="2"')),
      row(`<table:covered-table-cell>${p("Stale")}</table:covered-table-cell>`, cell(""), cell("5")),
      row(cell("South"), covered, cell("7")),
    );
    expect(await lines(body)).toEqual(["Port: North; Ebb: 2; Flow: 2", "Port: North; Flow: 5", "Port: South; Flow: 7"]);
  });

  test("joins a box to the label in the next cell", async () => {
    expect(
      await lines(`<table:table>${row(cell("☐"), cell("Passed"))}${row(cell("☒"), cell("Failed"))}</table:table>`),
    ).toEqual(["☐ Passed", "☒ Failed"]);
  });

  test("may repeat empty rows without end, but not text", async () => {
    const many = (text) =>
      `<table:table-row table:number-rows-repeated="900000000">${cell(text, 'table:number-columns-repeated="16000"')}</table:table-row>`;
    const padding =
      '<table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16000"/></table:table-row>';
    expect(await lines(table(head, row(cell("North"), cell("2")), padding))).toEqual(["Port: North; Ebb: 2"]);
    await expect(readFile("a.odt", odt(table(head, many("x"))))).rejects.toThrow("over the limit");
  });
});

test("headers and footers in use are given once, with no page number", async () => {
  const page = (
    name,
    header,
    next = "",
  ) => `<style:master-page style:name="${name}" style:next-style-name="${next}"><style:header>${p(header)}</style:header>
    <style:footer>${p("Acme, page <text:page-number>1</text:page-number> of <text:page-count>2</text:page-count>")}</style:footer></style:master-page>`;
  const masters = page("Standard", "Draft", "Later") + page("Later", "Lease") + page("Unused", "Final");
  expect(await lines(p("Body"), { masters })).toEqual(["Draft", "Lease", "Body", "Acme,"]);
});

test("embedded formulas and charts are read", async () => {
  const formula = `<math xmlns="http://www.w3.org/1998/Math/MathML"><semantics><mfrac><mn>1</mn><msup><mn>10</mn><mn>3</mn></msup></mfrac><annotation>1 over</annotation></semantics></math>`;
  const figure = (value) => cell(value, `office:value="${value}"`);
  const chart = `<chart:chart><chart:title>${p("Use")}</chart:title><chart:plot-area>
    <chart:axis chart:dimension="x"><chart:categories table:cell-range-address="local-table.$A$2:.$A$3"/></chart:axis>
    <chart:series chart:style-name="S" chart:values-cell-range-address="local-table.$B$2:.$B$3" chart:label-cell-address="local-table.$B$1"/>
    </chart:plot-area><table:table>${row(cell(""), cell("Rail"))}${row(cell("May"), figure("NaN"))}${row(cell("June"), figure(0.064))}</table:table></chart:chart>`;
  const share = `<style:style style:name="S" style:family="chart" style:data-style-name="P"/>
    <number:percentage-style style:name="P"><number:number number:decimal-places="1"/><number:text>%</number:text></number:percentage-style>`;
  const parts = { "F/content.xml": formula, "C/content.xml": content("chart", chart, share) };
  expect(await lines(p(`Take ${object("F")} of it.${object("C")}`), { parts })).toEqual([
    "Take (1)/(10^3) of it.",
    "Chart: Use",
    "June; Rail: 6.4%",
  ]);
});

test("a bubble chart gives x, y and size", async () => {
  const range = (column) => `cell-range-address="local-table.$${column}$2"`;
  const chart = `<chart:chart chart:class="chart:bubble"><chart:plot-area>
    <chart:series chart:values-${range("C")} chart:label-cell-address="local-table.$C$1">
    <chart:domain table:${range("B")}/><chart:domain table:${range("A")}/></chart:series></chart:plot-area>
    <table:table>${row(cell(""), cell(""), cell("North"))}${row(cell("1"), cell("20"), cell("300"))}</table:table></chart:chart>`;
  const parts = { "C/content.xml": content("chart", chart) };
  expect(await lines(p(object("C")), { parts })).toEqual(["1; North: 20; North (size): 300"]);
});

test("an embedded spreadsheet is read, and what is hidden in it is told", async () => {
  const hidden = 'table:visibility="collapse"';
  const cells = (...texts) => texts.map((text) => cell(text)).join("");
  const sheets = `<table:table><table:table-column/><table:table-column ${hidden}/>${row(cells("Port", "Cost", "Ebb", "Flow"))}
    <table:table-row ${hidden}>${cells("Old", "1", "1", "1")}</table:table-row>${row(cells("North", "9", "2", "5"))}</table:table>
    <table:table table:style-name="H">${row(cell("Secret"))}</table:table>`;
  const off =
    '<style:style style:name="H" style:family="table"><style:table-properties table:display="false"/></style:style>';
  const parts = { "S/content.xml": content("spreadsheet", sheets, off) };
  const { documents, notices } = await readFile("a.odt", odt(p(object("S")), { parts }));
  expect(documents[0].text).toBe("Port: North; Ebb: 2; Flow: 5\n");
  expect(notices).toEqual(
    ["hidden or filtered row", "hidden column", "hidden sheet"].map((what) => `a.odt: 1 ${what} was left out.`),
  );
});

test("white text is left out only where nothing can lie behind it", async () => {
  const automatic =
    style("W", 'fo:color="#ffffff"') + style("Dark", 'fo:background-color="#000080"', { family: "paragraph" });
  const text = `A${span("x", "W")}B`;
  const body = `${p(text)}${p(text, "Dark")}<table:table>${row(cell(text))}</table:table>`;
  const { documents, notices } = await readFile("a.odt", odt(body, { automatic }));
  expect(documents[0].text).toBe("A B\n\nAxB\n\nAxB\n");
  expect(notices).toEqual(["a.odt: White text on a white page was left out of 1 paragraph."]);
  expect(await lines(p(`${text}<draw:rect text:anchor-type="char"/>`), { automatic })).toEqual(["AxB"]);
});

test("what is left out is told", async () => {
  const picture = (size) => `<draw:frame svg:width="${size}cm" svg:height="${size}cm"><draw:image/></draw:frame>`;
  const body = `${p(`Seen<office:annotation>${p("Really?")}</office:annotation>${object("Lost")}${picture(1)}${picture(12)}`)}
    <text:section text:display="none">${p("Unseen")}</text:section><text:section>${p("Also seen")}</text:section>`;
  const { documents, notices } = await readFile("a.odt", odt(body));
  expect(documents[0].text).toBe("Seen\n\nAlso seen\n");
  expect(notices).toEqual([
    "a.odt: 1 reviewer's comment was left out.",
    "a.odt: 1 embedded or linked object was left out.",
    "a.odt: 1 picture that may hold text was left out.",
    "a.odt: 1 hidden section was left out.",
  ]);
});

test("properties are fields, and damaged ones cost no text", async () => {
  const meta =
    part(`<office:meta><dc:title>Lease</dc:title><meta:initial-creator>Ann</meta:initial-creator><dc:creator>Bo</dc:creator>
    <meta:creation-date>2024-03-05T10:00:00</meta:creation-date></office:meta>`);
  const read = async (xml) => (await readFile("a.odt", odt(p("Text"), { parts: { "meta.xml": xml } }))).documents[0];
  expect(await read(meta)).toMatchObject({ title: "Lease", author: "Ann", publishedAt: "2024-03-05" });
  expect(await read("<broken")).toMatchObject({ title: "a", text: "Text\n" });
});

test("a locked file and one nested too deeply are refused", async () => {
  const parts = { "META-INF/manifest.xml": "<manifest:encryption-data/>", "content.xml": "\u0001\u0002" };
  await expect(readFile("a.odt", odt("", { parts }))).rejects.toThrow("locked with a password");
  await expect(readFile("a.odt", odt(p("<text:span>".repeat(100_000))))).rejects.toThrow("nested too deeply");
});
