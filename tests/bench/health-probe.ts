// Times a URL every 50 ms in a process of its own, so that the benchmark's clients do not delay it.
import { setTimeout as sleep } from "node:timers/promises";

const url = process.argv[2];
await (await fetch(url)).text();
process.on("disconnect", () => process.exit());
for (;;) {
  const started = performance.now();
  const isWell = await fetch(url).then(
    async (response) => Boolean(await response.text()) && response.ok,
    () => false,
  );
  process.send({ ms: performance.now() - started, isWell });
  await sleep(50);
}
