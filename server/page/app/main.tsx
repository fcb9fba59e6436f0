import { render } from "preact";
import { App } from "./shell/app.js";

// A file dropped beside its target would replace the page.
for (const type of ["dragover", "drop"] as const)
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());

render(<App />, document.getElementById("app") ?? document.body);
