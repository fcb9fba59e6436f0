import type { RunDetail } from "../../../../schemas/api/runs.js";
import { useReply } from "../api/use-reply.js";
import { Drawer } from "../parts/drawer.js";
import { Pending } from "../parts/pending.js";
import { artifactPath } from "./run-facts.js";

export function StoredCopy({ run, name, onClose }: { run: RunDetail; name: string; onClose: () => void }) {
  const { reply, failure } = useReply<string>(artifactPath(run, name), { as: "text" });
  return (
    <Drawer label="Stored copy of the source" onClose={onClose}>
      {reply === undefined ? <Pending failure={failure} /> : <blockquote dir="auto">{reply}</blockquote>}
    </Drawer>
  );
}
