import { LANGUAGES, type Language, language, speak } from "../state/language.js";
import { say } from "./say.js";

export function LanguageChoice() {
  return (
    <select
      class="language"
      aria-label={say("language")}
      value={language.value}
      onChange={(event) => speak(event.currentTarget.value as Language)}
    >
      {Object.entries(LANGUAGES).map(([code, name]) => (
        <option key={code} value={code} lang={code}>
          {name}
        </option>
      ))}
    </select>
  );
}
