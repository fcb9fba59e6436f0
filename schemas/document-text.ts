import Type from "typebox";
import { Closed, described, Text, Texts } from "./common/fields.js";

const { Optional } = Type;

/** A document to verify that is given as its text, and not as a path. */
export const DocumentText = Closed({
  name: described("What the report calls it.", Type.String({ minLength: 1, maxLength: 255 })),
  title: Optional(Text),
  text: Text,
  links: Optional(described("The web pages that it cites, besides those that the text spells out.", Texts)),
  notices: Optional(described("What of its file was not read.", Texts)),
});
export type DocumentText = Type.Static<typeof DocumentText>;
