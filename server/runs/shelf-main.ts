import { answerCalls } from "../answer-calls.js";
import { shelfMethods } from "./shelf-methods.js";

answerCalls(shelfMethods);
