import { openModels } from "../../lib/models/open-models.js";

/** The first download and build happen once, before any test's clock starts. */
export default async function fetchModels() {
  const models = await openModels({ family: "english", offline: false, env: process.env });
  await models.reader?.choose(["Is water wet?"], ["Yes"]);
  await models.close();
}
