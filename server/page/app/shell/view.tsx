import type { ServerInfo } from "../../../../schemas/api/server.js";
import { ThreadView } from "../ask/thread-view.js";
import { DocumentsView } from "../documents/documents-view.js";
import { HistoryView } from "../history/history-view.js";
import { RunView } from "../runs/run-view.js";
import { StartView } from "../start/start-view.js";
import type { Tab } from "./header.js";

export function tabOf([view, id]: string[]): Tab | undefined {
  if (view === "history" || (view === "runs" && !id)) return "history";
  if (view === "runs" || (view === "threads" && id)) return undefined;
  return view === "documents" ? "documents" : "start";
}

/** The view at an address. One that names none shows the first screen. */
export function View({ info, parts }: { info: ServerInfo; parts: string[] }) {
  const [view, id, ...rest] = parts;
  const tab = tabOf(parts);
  if (view === "runs" && id) return <RunView key={id} info={info} runId={id} parts={rest} />;
  if (view === "threads" && id) return <ThreadView key={id} info={info} threadId={id} />;
  if (tab === "history") return <HistoryView />;
  if (tab === "documents") return <DocumentsView info={info} library={id} />;
  return <StartView info={info} />;
}
