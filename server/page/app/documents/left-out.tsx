import { say } from "./say.js";

export function LeftOut({ notices }: { notices: string[] }) {
  return (
    <>
      {notices.map((notice) => (
        <p key={notice} class="notice">
          <b>{say("leftOut")}</b> <bdi>{notice}</bdi>
        </p>
      ))}
    </>
  );
}
