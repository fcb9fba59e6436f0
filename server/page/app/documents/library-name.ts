import { say } from "./say.js";

/** The library that no one has named goes by a plain name. */
export const libraryName = (name: string) => (name === "default" ? say("defaultLibrary") : name);
