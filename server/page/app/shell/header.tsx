import { signOut } from "../api/session.js";
import { addressOf } from "../parts/address.js";
import { clearSent } from "../start/form.js";
import { LanguageChoice } from "./language-choice.js";
import { say } from "./say.js";

const TABS = { start: addressOf(), history: addressOf("history"), documents: addressOf("documents") };
export type Tab = keyof typeof TABS;

export function Header({ current }: { current: Tab | undefined }) {
  return (
    <header class="top">
      <button type="button" class="skip" onClick={() => document.querySelector("h1")?.focus()}>
        {say("skip")}
      </button>
      <span class="brand">Research Orchestrator</span>
      <nav class="tabs" aria-label={say("views")}>
        {(Object.keys(TABS) as Tab[]).map((tab) => (
          <a
            key={tab}
            href={TABS[tab]}
            aria-current={tab === current && "page"}
            onClick={tab === "start" ? clearSent : undefined}
          >
            {say(tab)}
          </a>
        ))}
      </nav>
      <div class="row account">
        <LanguageChoice />
        <button type="button" class="quiet" onClick={signOut}>
          {say("signOut")}
        </button>
      </div>
    </header>
  );
}
