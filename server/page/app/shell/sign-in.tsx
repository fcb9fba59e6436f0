import { useState } from "preact/hooks";
import { signIn } from "../api/session.js";
import { useTitle } from "../parts/address.js";
import { Field } from "../parts/field.js";
import { Heading } from "../parts/heading.js";
import { Problem } from "../parts/problem.js";
import { LanguageChoice } from "./language-choice.js";
import { say } from "./say.js";

const REFUSED = { code: "unauthorized", message: "" };

export function SignIn({ wasRefused }: { wasRefused: boolean }) {
  const [token, setToken] = useState("");
  useTitle(say("signIn"));
  return (
    <main class="sign-in">
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          signIn(token.trim().replace(/^http.*#token=/, ""));
        }}
      >
        <p class="brand">Research Orchestrator</p>
        <div class="row spread">
          <Heading>{say("signIn")}</Heading>
          <LanguageChoice />
        </div>
        <input hidden readOnly autocomplete="username" value="research" />
        <Field label={say("token")} help={say("tokenHelp")}>
          {(own) => (
            <input
              {...own}
              type="password"
              required
              autocomplete="current-password"
              value={token}
              onInput={(event) => setToken(event.currentTarget.value)}
            />
          )}
        </Field>
        <Problem failure={wasRefused ? REFUSED : undefined} />
        <button type="submit" class="primary">
          {say("signIn")}
        </button>
      </form>
    </main>
  );
}
