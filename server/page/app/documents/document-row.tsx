import { useState } from "preact/hooks";
import type { ApiDocument } from "../../../../schemas/api/documents.js";
import { failureOf, path, send } from "../api/client.js";
import { Badge } from "../parts/badge.js";
import { Confirm } from "../parts/confirm.js";
import { moment, size, versionOf } from "../parts/format.js";
import { wordsOf } from "../parts/problem.js";
import { dayInWords } from "../quotes/quote-words.js";
import { LeftOut } from "./left-out.js";
import { say } from "./say.js";
import { isOfReading, isSearchable } from "./stage.js";
import { dismiss } from "./uploads.js";

export function DocumentRow({ document, onGone }: { document: ApiDocument; onGone: () => void }) {
  const { documentId, agentId, fileName, title, status, progress, pages, bytes, error, leftOut, version } = document;
  const [isGone, setGone] = useState(false);
  async function remove() {
    await send(path`documents/${documentId}?agentId=${agentId}`, { method: "DELETE" }).catch((cause) => {
      // Another tab has removed it, or this one has and the reply was lost.
      if (failureOf(cause).code !== "document-missing") throw cause;
    });
    dismiss(agentId, (upload) => upload.document?.documentId === documentId);
    setGone(true);
    onGone();
  }
  if (isGone) return null;
  const dated = document.publishedAt ? say("dated", { day: dayInWords(document.publishedAt) }) : say("undated");
  const facts = [
    status === "completed" && dated,
    pages && say("pages", { count: pages }),
    bytes && size(bytes),
    version ? versionOf(version) : say("addedOn", { moment: moment(document.addedAt) }),
  ];
  const why = error && wordsOf(error);
  return (
    <li>
      <b dir="auto">{fileName}</b>
      {title && !fileName.includes(title) && <p dir="auto">{title}</p>}
      <div class="row wrap">
        <Badge status={leftOut.length > 0 ? "paused" : status}>
          {say(leftOut.length > 0 ? "inPart" : isSearchable(document) ? "searchable" : status)}
        </Badge>
        <small>{facts.filter(Boolean).join(" · ")}</small>
        <div class="row actions">
          <Confirm
            label={say("remove")}
            subject={version ? `${fileName}, ${versionOf(version)}` : fileName}
            question={say("removeDocument", { name: fileName })}
            detail={say("removeDetail")}
            action={remove}
          />
        </div>
      </div>
      {status === "processing" && <progress aria-label={fileName} value={progress} />}
      <LeftOut notices={leftOut} />
      {why && (
        <p class="notice">
          <b>{why.message}</b> {why.hint}{" "}
          {status === "completed" && say(isOfReading(error) ? "lastGood" : "onlyKeywords")}{" "}
          <bdi lang="en">({error.message})</bdi>
        </p>
      )}
    </li>
  );
}
