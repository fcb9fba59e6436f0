import { inTemporaryFolder } from "../../platform/files/temporary-folder.js";
import { writeOverrides } from "../../platform/templates/template-overrides.js";
import { loadTemplates } from "../reports/templates.js";
import { openOriginal } from "../review/open-original.js";
import { buildHandout } from "./handout/build-handout.js";

const NAMED_CHARACTERS = 12;

/** The run's report as a Word or PDF file, in the wording that the run was made with. */
export async function writeHandout(folder: string, format: "docx" | "pdf") {
  const original = await openOriginal(folder);
  const { say } = await inTemporaryFolder(async (overrides) => {
    await writeOverrides(overrides, original.language, original.overrides);
    return loadTemplates(original.language, overrides);
  });
  const handout = await buildHandout(original, say);
  if (format === "docx")
    return { bytes: await (await import("./word/write-word.js")).writeWord(handout), warnings: [] };
  const { bytes, unprintable } = await (await import("./pdf/write-pdf.js")).writePdf(
    handout,
    say("handout.unprintable"),
  );
  const named = unprintable.slice(0, NAMED_CHARACTERS).join(" ") + (unprintable.length > NAMED_CHARACTERS ? " …" : "");
  const warning = `The PDF shows \uFFFD for characters that it cannot print (${named}). A Word file (docx) has them all.`;
  return { bytes, warnings: unprintable.length > 0 ? [warning] : [] };
}
