const SERVICE_VARIABLE = /^(ANTHROPIC|CLAUDE|OPENAI|TAVILY|OPENALEX|LANGSMITH|LANGCHAIN|NETBOX|SUZIEQ|RESEARCH)_/;
/** The discard port, where nothing answers. */
const NOWHERE = "http://127.0.0.1:9";

/** Takes the machine's keys and settings out of `env`, and leaves no way to a real service. */
export function clearServices(env: Record<string, string | undefined>): void {
  for (const name of Object.keys(env)) if (SERVICE_VARIABLE.test(name)) delete env[name];
  env.ANTHROPIC_BASE_URL = env.OPENAI_BASE_URL = NOWHERE;
  for (const service of ["TAVILY", "SEARXNG", "WIKIPEDIA", "OPENALEX", "ARXIV"])
    env[`RESEARCH_${service}_URL`] = NOWHERE;
}
