import { answerCalls } from "../answer-calls.js";
import { libraryWrites } from "./library-writes.js";

answerCalls(() => libraryWrites);
