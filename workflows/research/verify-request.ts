import { readClaimFile } from "../../lib/engines/verify/claim-file.js";
import { checkClaim, mergeClaims } from "../../lib/engines/verify/given.js";
import { givenInText } from "../../lib/engines/verify/given-document.js";
import { readDocument } from "../../lib/engines/verify/read-document.js";
import { ResearchError } from "../../lib/platform/errors.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import type { Given } from "../../lib/runs/run-header.js";
import type { DocumentText } from "../../schemas/document-text.js";
import { type CheckedRequest, checkRequest, type ResearchRequest, wordingFor } from "./request.js";

const TITLE_CHARACTERS = 200;
const SAMPLED_CLAIMS = 50;

/** Takes one of `claims`, `claimsFile` and `document`. */
export interface VerifyRequest extends Omit<ResearchRequest, "goal"> {
  claims?: readonly (string | { id?: string | number | undefined; claim: string })[] | undefined;
  /** The path of a JSON Lines, CSV or XLSX file, or of one with a claim on each line. */
  claimsFile?: string | undefined;
  /** The path of a file whose sentences are the claims, or its name and text. */
  document?: string | DocumentText | undefined;
  /** The report's title. */
  goal?: string | undefined;
}

/** Enough of the claims to tell their language. */
export const sampleOf = ({ claims }: Given) =>
  claims
    .slice(0, SAMPLED_CLAIMS)
    .map(({ statement }) => statement)
    .join(" ");

async function readGiven({ claims, claimsFile, document }: VerifyRequest, runtime: Runtime): Promise<Given> {
  const listed = [claims ?? []].flat();
  const inputs = [listed.length > 0, claimsFile !== undefined, document !== undefined].filter(Boolean).length;
  if (inputs !== 1)
    throw new ResearchError("usage", inputs === 0 ? "There is nothing to verify." : "Claims were given in two ways.", {
      hint: "Give one of --claim TEXT (as often as you like), --claims FILE and --document FILE.",
    });
  if (typeof document === "object") return givenInText(document);
  if (document !== undefined) return readDocument(document, runtime);
  if (claimsFile !== undefined) return { claims: await readClaimFile(claimsFile) };
  return {
    claims: listed.map((claim, index) =>
      checkClaim(claim && typeof claim === "object" ? claim : { claim }, `Claim ${index + 1}`),
    ),
  };
}

/** Reads the claims, so that the run's header holds all that was asked and no input file is needed again. */
export async function checkVerifyRequest(request: VerifyRequest, runtime: Runtime): Promise<CheckedRequest> {
  const { settings } = runtime;
  const given = await readGiven(request, runtime);
  const hypotheses = settings.hypotheses.map((claim, index) => checkClaim({ claim }, `Hypothesis ${index + 1}`));
  const verify = { ...given, claims: mergeClaims([...given.claims, ...hypotheses]) };
  const { document, claims } = verify;
  const say = await wordingFor(sampleOf(verify), settings);
  const title = document && (document.title ?? document.name).slice(0, TITLE_CHARACTERS).toWellFormed();
  const goal = request.goal ?? say("verify.title", { title, count: claims.length });
  const { asked, ...places } = checkRequest({ ...request, goal }, settings, {
    hasOtherSources: !!document?.links.length,
  });
  return { asked: { ...asked, verify }, ...places };
}
