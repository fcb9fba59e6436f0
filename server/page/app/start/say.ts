import { phrases } from "../state/language.js";
import en from "./wording/en.json";
import ja from "./wording/ja.json";
import zh from "./wording/zh.json";

export const say = phrases({ en, ja, zh });
