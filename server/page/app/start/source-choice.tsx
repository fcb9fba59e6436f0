import { useEffect } from "preact/hooks";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import { DropZone } from "../documents/drop-zone.js";
import { libraryName } from "../documents/library-name.js";
import { uploads } from "../documents/uploads.js";
import { Field } from "../parts/field.js";
import { Problem } from "../parts/problem.js";
import { locale } from "../state/language.js";
import { canServe, chosenSources, sourcesOf } from "./chosen-sources.js";
import { Folded } from "./folded.js";
import { change, type Form, pick } from "./form.js";
import { say } from "./say.js";

interface Props {
  form: Form;
  info: ServerInfo;
  pagesFault: string | undefined;
  /** Start was tried with no source. */
  isLacking: boolean;
}

/** Files that are added here are there to be looked in. */
function chooseWhenAdded(library: string): () => void {
  const known = new Set(uploads.value.map(({ file }) => file));
  return uploads.watch((all) => {
    const added = all.filter((one) => one.library === library && !known.has(one.file));
    for (const { file } of added) known.add(file);
    if (added.length > 0) pick(`library:${library}`, true);
  });
}

export function SourceChoice({ form, info, pagesFault, isLacking }: Props) {
  useEffect(() => chooseWhenAdded(info.defaultAgentId), [info.defaultAgentId]);
  const chosen = chosenSources(form, info);
  const offered = info.sources.filter((one) => one.kind === "missing" || canServe(one, form));
  const services = chosen.flatMap(({ kind, name }) => (kind === "service" ? name : []));
  const lack = { message: say("noSource"), hint: say(offered.length > 0 ? "noSourceHint" : "noneYet") };
  return (
    <fieldset class="sources">
      <legend>{say(form.task === "check" ? "checkAgainst" : "sources")}</legend>
      {offered.length > 0 && (
        <div class="row wrap">
          {offered.map((one) => (
            <label key={one.source} class="chip">
              <input
                type="checkbox"
                disabled={one.kind === "missing"}
                checked={chosen.includes(one)}
                onChange={(event) => pick(one.source, event.currentTarget.checked)}
              />
              <bdi>{one.kind === "library" ? libraryName(one.name) : one.name}</bdi>
              <small>{say(one.paid ? "paid" : one.kind)}</small>
            </label>
          ))}
        </div>
      )}
      {offered.length === 0 && !isLacking && <small>{say("noneYet")}</small>}
      {services.length > 0 && (
        <small>{say("leaves", { services: new Intl.ListFormat(locale()).format(services) })}</small>
      )}
      <Problem failure={isLacking && sourcesOf(form, info).length === 0 ? lack : undefined} />
      <DropZone library={info.defaultAgentId} info={info} />
      {!info.offline && (
        <Folded label={say("addPages")} isNeeded={!!form.pages.trim()}>
          <Field label={say("pages")} help={say("pagesHelp")} fault={pagesFault}>
            {(own) => (
              <textarea
                {...own}
                rows={2}
                spellcheck={false}
                value={form.pages}
                onInput={(event) => change({ pages: event.currentTarget.value })}
              />
            )}
          </Field>
        </Folded>
      )}
    </fieldset>
  );
}
