import { answerCalls } from "../answer-calls.js";
import { askMethods } from "./ask-methods.js";

answerCalls(askMethods);
