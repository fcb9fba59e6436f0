import { rankBy } from "../../../../lib/platform/lists.js";
import { Badge } from "../parts/badge.js";
import { Problem } from "../parts/problem.js";
import { useStore } from "../state/store.js";
import { LeftOut } from "./left-out.js";
import { say } from "./say.js";
import { isSearchable } from "./stage.js";
import { dismiss, isOver, type Upload, uploads } from "./uploads.js";

const USUAL_ROWS = 5;

const needsReading = ({ state, document }: Upload) => state === "failed" || !!document?.leftOut.length;
const isMoving = ({ state }: Upload) => state === "sending" || state === "processing";

function UploadRow({ upload }: { upload: Upload }) {
  const { name, state, document, failure, isRevised } = upload;
  const leftOut = document?.leftOut ?? [];
  return (
    <li>
      <div class="row spread">
        <bdi>{name}</bdi>
        <Badge status={leftOut.length > 0 ? "paused" : isMoving(upload) ? "processing" : state}>
          {say(leftOut.length > 0 ? "inPart" : isSearchable(document) ? "searchable" : state)}
        </Badge>
      </div>
      {state === "sending" && <progress aria-label={name} />}
      {state === "processing" && <progress aria-label={name} value={document?.progress} />}
      {isRevised && <small>{say("revised")}</small>}
      <LeftOut notices={leftOut} />
      <Problem failure={failure} />
    </li>
  );
}

/** Of a long list, every file that failed or was read in part shows, and a few of the others. */
export function UploadList({ library }: { library: string }) {
  const own = useStore(uploads).filter((upload) => upload.library === library);
  if (own.length === 0) return null;
  const usual = own.filter((one) => !needsReading(one));
  const shown = usual.length > USUAL_ROWS ? rankBy(usual, (one) => Number(isMoving(one)) - Number(isOver(one))) : usual;
  const ready = own.filter(({ state }) => state === "completed" || state === "copy").length;
  return (
    <div class="uploads">
      <div class="row spread">
        <b role="status">{say("added", { ready, count: own.length })}</b>
        {own.every(isOver) && (
          <button type="button" class="quiet" onClick={() => dismiss(library)}>
            {say("clear")}
          </button>
        )}
      </div>
      <ul>
        {[...own.filter(needsReading), ...shown.slice(0, USUAL_ROWS)].map((upload) => (
          <UploadRow key={upload.file} upload={upload} />
        ))}
      </ul>
      {usual.length > USUAL_ROWS && <small>{say("andMore", { count: usual.length - USUAL_ROWS })}</small>}
    </div>
  );
}
