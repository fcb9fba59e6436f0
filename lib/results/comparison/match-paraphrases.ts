import type { VerifiedClaim } from "../../../schemas/claims.js";
import { chooseModels } from "../../engines/judge/choose-models.js";
import { cosine, type LocalModels } from "../../models/catalogue/ports.js";
import { remoteModelIn } from "../../models/remote/remote-choice.js";
import { ResearchError } from "../../platform/errors.js";
import { rankBy } from "../../platform/lists.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { detectLanguage } from "../../text/language.js";
import { haveOneAnswer, type Matches } from "./match-claims.js";
import { entailEachOther, mayBeParaphrases } from "./same-meaning.js";

const LEAST_COSINE = 0.7;
const CANDIDATES_A_CLAIM = 3;

type Claims = readonly VerifiedClaim[];

/** A comparison downloads nothing and sends nothing away, so it takes only models that are on this machine. */
async function modelsAtHand(claims: Claims, runtime: Runtime): Promise<LocalModels | undefined> {
  const { embedder, ...others } = runtime.settings.models;
  const models = embedder && remoteModelIn(embedder) === undefined ? runtime.settings.models : others;
  const quiet = { ...runtime, emit: () => {}, settings: { ...runtime.settings, models, offline: true } };
  const language = detectLanguage(claims.map(({ statement }) => statement).join(" "));
  try {
    return (await chooseModels([language], quiet, { roles: ["embedder", "entailer"] })).models;
  } catch (error) {
    if (error instanceof ResearchError && error.code === "model-unavailable") return undefined;
    throw error;
  }
}

async function paraphrasesAmong(earlier: Claims, later: Claims, { embedder, entailer }: LocalModels): Promise<Matches> {
  const embedded = async (claims: Claims) => {
    const vectors = await embedder.embed(claims.map(({ statement }) => statement));
    return claims.map((claim, at) => ({ claim, vector: vectors[at] ?? new Float32Array() }));
  };
  const olds = await embedded(earlier);
  const pairs = (await embedded(later)).flatMap(({ claim: now, vector }) => {
    const near = olds
      .map(({ claim: old, vector: other }) => ({ old, now, nearness: cosine(vector, other) }))
      .filter(({ old, nearness }) => nearness >= LEAST_COSINE && haveOneAnswer(old, now))
      .filter(({ old }) => mayBeParaphrases(old.statement, now.statement));
    return rankBy(near, ({ nearness }) => nearness).slice(0, CANDIDATES_A_CLAIM);
  });
  const matches: Matches = new Map();
  const taken = new Set<VerifiedClaim>();
  for (const { old, now } of rankBy(pairs, ({ nearness }) => nearness)) {
    if (matches.has(now.claim_id) || taken.has(old)) continue;
    if (!(await entailEachOther(old.statement, now.statement, entailer))) continue;
    matches.set(now.claim_id, old);
    taken.add(old);
  }
  return matches;
}

/** The claims that say the same in other words, each matched once. Undefined if that takes models which are not here. */
export async function matchParaphrases(earlier: Claims, later: Claims, runtime: Runtime): Promise<Matches | undefined> {
  if (earlier.length === 0 || later.length === 0) return new Map();
  const models = await modelsAtHand([...earlier, ...later], runtime);
  return models && paraphrasesAmong(earlier, later, models).finally(() => models.close());
}
