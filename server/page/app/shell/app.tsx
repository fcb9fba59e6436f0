import { session } from "../api/session.js";
import { language } from "../state/language.js";
import { useStore } from "../state/store.js";
import { SignIn } from "./sign-in.js";
import { Workspace } from "./workspace.js";

export function App() {
  const { token, wasRefused = false } = useStore(session);
  useStore(language);
  return token ? <Workspace key={token} /> : <SignIn wasRefused={wasRefused} />;
}
