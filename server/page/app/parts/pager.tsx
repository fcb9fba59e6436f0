import { useEffect } from "preact/hooks";
import { say } from "./say.js";

interface Props {
  list: { page: number; limit: number; total: number };
  onPage: (page: number) => void;
}

export function Pager({ list: { page, limit, total }, onPage }: Props) {
  const last = Math.max(1, Math.ceil(total / limit));
  useEffect(() => {
    if (page > last) onPage(last);
  }, [page, last]);
  if (last === 1) return null;
  return (
    <div class="row spread pager">
      <button type="button" disabled={page <= 1} onClick={() => onPage(page - 1)}>
        {say("previous")}
      </button>
      <small>{say("page", { page, last })}</small>
      <button type="button" disabled={page >= last} onClick={() => onPage(page + 1)}>
        {say("next")}
      </button>
    </div>
  );
}
