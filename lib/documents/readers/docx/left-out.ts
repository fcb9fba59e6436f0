const NOTICES = {
  comment: ["A reviewer's comment is left out.", "# reviewers' comments are left out."],
  picture: ["A picture is not read, nor any text in it.", "# pictures are not read, nor any text in them."],
  object: [
    "An embedded or linked object, such as an old equation or an ActiveX control, is not read.",
    "# embedded or linked objects, such as old equations or ActiveX controls, are not read.",
  ],
  prompt: [
    "A form field is not filled in, and its prompt is left out.",
    "# form fields are not filled in, and their prompts are left out.",
  ],
  field: [
    "A field has no stored value, so what Word works out for it is left out.",
    "# fields have no stored value, so what Word works out for them is left out.",
  ],
  symbol: [
    "A character in an unknown symbol font is stored as \uFFFD.",
    "# characters in an unknown symbol font are stored as \uFFFD.",
  ],
  part: [
    "A part, such as a note, a chart or the styles, is damaged or missing and is left out.",
    "# parts, such as notes, charts or the styles, are damaged or missing and are left out.",
  ],
} as const;

export type Omission = keyof typeof NOTICES;

/** A sentence for each kind of thing that was left out. */
export const noticesOf = (counts: ReadonlyMap<Omission, number>) =>
  [...counts].map(([kind, count]) => NOTICES[kind][count === 1 ? 0 : 1].replace("#", String(count)));
