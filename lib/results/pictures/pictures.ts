import type { Say } from "../../platform/templates/wording.js";
import { disputePictures } from "./dispute-pictures.js";
import type { Picture } from "./picture.js";
import type { PicturedRun } from "./pictured-run.js";
import { seriesPicture } from "./series-picture.js";

/** A run's pictures, which add no fact to its report. `say` is the report's wording. */
export const picturesOf = (run: PicturedRun, say: Say): Picture[] => [
  ...seriesPicture(run, say),
  ...disputePictures(run, say),
];
