import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import Type from "typebox";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { guided } from "../../lib/models/chat/guides.js";
import { openAiServer } from "../support/openai-server.js";
import { chatWith, failureOf, inTurn, open, REQUEST, VERDICT, Verdict } from "./open-chat.js";

const valid = () => ({ json: VERDICT });
const Other = Type.Object({ stance: Type.String() });

describe("Claude", () => {
  test("caches the system prompt, and sends effort but no sampling", async () => {
    const { chat, requests } = await chatWith("claude", valid, { settings: { chat: { sampling: { top_p: 0.5 } } } });
    const caches = [];
    const request = { ...REQUEST, effort: "low", temperature: 0, onExchange: ({ cache }) => caches.push(cache) };
    await chat.json(request, Verdict);
    await chat.json(request, Verdict);
    expect(requests.map(({ body }) => body.output_config.effort)).toEqual(["low", "low"]);
    expect(caches).toEqual([
      { readTokens: 0, writtenTokens: 4 },
      { readTokens: 4, writtenTokens: 0 },
    ]);
  });

  test("drops effort for the one model that rejects it", async () => {
    const { chat, requests, notices } = await chatWith("claude", valid);
    for (const model of ["claude-haiku-4-5", "claude-haiku-4-5", undefined])
      await chat.json({ ...REQUEST, effort: "high", model }, Verdict);
    expect(requests.map(({ body }) => body.output_config.effort)).toEqual(["high", undefined, undefined, "high"]);
    expect(notices).toEqual(["claude-haiku-4-5 does not take effort; going on without it."]);
  });

  test("discards a reply whose schema was not enforced, and one that filled the window", async () => {
    const script = inTurn({ json: { ...VERDICT, stance: "refutes" }, stop: "schema_enforcement_failed" }, valid(), {
      stop: "model_context_window_exceeded",
    });
    const { chat } = await chatWith("claude", script);
    expect((await chat.json(REQUEST, Verdict)).value).toEqual(VERDICT);
    expect((await failureOf(chat.json(REQUEST, Verdict))).code).toBe("chat-overflow");
  });

  test("takes a spend limit for spent credit, though it comes as 429", async () => {
    const limit = { status: 429, error: { details: { error_code: "enforced_spend_limit_reached" } } };
    const { chat } = await chatWith("claude", () => limit);
    expect((await failureOf(chat.json(REQUEST, Verdict))).code).toBe("chat-credentials");
  });

  test("uses nothing from the process's own variables", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("ANTHROPIC_API_KEY", "from-the-process");
    vi.stubEnv("ANTHROPIC_AUTH_TOKEN", "from-the-process");
    vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", "x-extra: from-the-process\nx-api-key: from-the-process");
    const { chat, requests } = await chatWith("claude", valid);
    await chat.json(REQUEST, Verdict);
    expect(JSON.stringify(requests)).not.toContain("from-the-process");
    expect((await failureOf(open({ engine: "claude" }, {}))).code).toBe("chat-credentials");
  });
});

test.each([
  ["claude", "output_config.format.schema: Schema is too complex for compilation."],
  ["openai", "Invalid schema for response_format 'reply'."],
  ["openai", "JSON schema conversion failed: Unrecognized schema"],
])("%s puts a schema that it rejects into words, and still enforces the next", async (engine, message) => {
  const { chat, requests } = await chatWith(engine, inTurn({ status: 400, message }, valid()));
  for (const schema of [Verdict, Verdict, Other]) await chat.json(REQUEST, schema);
  expect(requests.map(({ schema }) => !!schema)).toEqual([true, false, false, true]);
  expect(requests[1].system).toContain(JSON.stringify(Verdict));
});

describe("an OpenAI-compatible server", () => {
  test("gets every setting that it takes, and is offered each other one once", async () => {
    const { chat, requests, notices } = await chatWith("openai", valid, {
      settings: { model: "small", chat: { context_tokens: 16_000, sampling: { top_k: 20, top_p: 0.9, seed: 0 } } },
      server: { lacks: ["max_tokens", "temperature"] },
    });
    const request = { ...REQUEST, effort: "low", temperature: 0 };
    await Promise.all([chat.json(request, Verdict), chat.json(request, Verdict)]);
    expect(requests[0].body).toMatchObject({
      max_tokens: 200,
      temperature: 0,
      top_k: 20,
      options: { num_ctx: 16_000 },
    });
    expect(notices).toHaveLength(4);
    requests.length = 0;
    await chat.json(request, Verdict);
    expect(requests).toMatchObject([
      { body: { model: "small", max_completion_tokens: 200, reasoning_effort: "low", top_p: 0.9, seed: 0 } },
    ]);
  });

  test.each(['"small" does not support thinking', 'think value "low" is not supported for this model'])(
    "loses the effort when it says %s",
    async (message) => {
      const { chat, requests } = await chatWith("openai", inTurn({ status: 400, message }, valid()));
      await chat.json({ ...REQUEST, effort: "low" }, Verdict);
      expect(requests.map(({ body }) => body.reasoning_effort)).toEqual(["low", undefined]);
    },
  );

  test.each([
    [["json_object"], ["json_schema", "json_object", "json_object"]],
    [[], ["json_schema", "json_object", undefined, undefined]],
  ])("with the formats %j is asked in the firmest that it has", async (formats, sent) => {
    const { chat, requests } = await chatWith("openai", valid, { server: { formats } });
    for (const schema of [Verdict, Other]) await chat.json(REQUEST, schema);
    expect(requests.map(({ body }) => body.response_format?.type)).toEqual(sent);
  });

  test("gets a strict schema only where one is possible, and none of the bounds that break a grammar", async () => {
    const { chat, requests } = await chatWith("openai", valid);
    const reason = Type.String({ minLength: 1, maxLength: 5000, pattern: "roof" });
    await chat.json(REQUEST, Verdict);
    await chat.json(REQUEST, Type.Object({ reason, pattern: Type.Optional(Type.String()) }));
    expect(requests.map(({ body }) => body.response_format.json_schema.strict)).toEqual([true, false]);
    expect(requests[1].schema.properties).toEqual({
      reason: { type: "string", minLength: 1 },
      pattern: { type: "string" },
    });
  });

  test("of the user's own is held to a schema's guides, which Claude is not sent and no reply is checked against", async () => {
    const schema = Type.Object({ words: Type.Array(Type.String(), guided({ maxItems: 1 })) });
    const json = { words: ["cool", "roof"] };
    const [own, claude] = [await chatWith("openai", () => ({ json })), await chatWith("claude", () => ({ json }))];
    for (const { chat } of [own, claude]) expect((await chat.json(REQUEST, schema)).value).toEqual(json);
    expect(own.requests[0].schema.properties.words).toEqual({ type: "array", items: { type: "string" }, maxItems: 1 });
    expect(own.requests[0].system + JSON.stringify(claude.requests[0].body)).not.toContain("maxItems");
  });

  test("that cannot parse its model's reply is not taken to be down", async () => {
    const garbled = { status: 500, message: "Failed to parse input at pos 22: Your credit balance is" };
    const { chat, requests } = await chatWith("openai", inTurn(garbled, valid(), garbled));
    expect((await chat.json(REQUEST, Verdict)).value).toEqual(VERDICT);
    expect((await failureOf(chat.json(REQUEST, Verdict))).code).toBe("chat-invalid-reply");
    expect(requests).toHaveLength(4);
  });

  test("that cuts the prompt in silence is found out by its count", async () => {
    const { chat } = await chatWith("openai", inTurn({ ...valid(), promptTokens: 2048 }));
    const saying = (words) => ({ ...REQUEST, messages: [{ role: "user", content: "roofs ".repeat(words) }] });
    expect((await chat.json(saying(1500), Verdict)).value).toEqual(VERDICT);
    expect((await failureOf(chat.json(saying(4000), Verdict))).code).toBe("chat-overflow");
  });

  test("that has read a far longer prompt is not taken to cut a short one", async () => {
    const { chat } = await chatWith(
      "openai",
      inTurn(...[5000, 1024].map((promptTokens) => ({ ...valid(), promptTokens }))),
    );
    const request = { ...REQUEST, messages: [{ role: "user", content: "roofs ".repeat(2000) }] };
    await chat.json(request, Verdict);
    expect((await chat.json(request, Verdict)).value).toEqual(VERDICT);
  });

  test("that cuts a prompt whose estimate was low is found out at its own window, of whatever size", async () => {
    const server = { plays: "ollama", contextTokens: 3000 };
    const { chat } = await chatWith("openai", inTurn({ ...valid(), promptTokens: 3000 }), {
      server,
      settings: { model: "small" },
    });
    expect(chat.contextTokens).toBe(3000);
    expect((await failureOf(chat.json(REQUEST, Verdict))).code).toBe("chat-overflow");
  });

  test("needs no key, model, path, stream or token count", async () => {
    const server = await openAiServer(() => "<think>a</think>Yes.", { key: null, lacks: ["stream_options"] });
    const chat = await open({ engine: "openai" }, { OPENAI_BASE_URL: `${server.url}?api-version=1` });
    const reply = await chat.stream(REQUEST, () => {});
    expect(reply).toMatchObject({ value: "Yes.", model: "served-model" });
    expect(reply.usage.inputTokens).toBeGreaterThan(10);
    expect(server.requests[0].path).toBe("/v1/chat/completions?api-version=1");
    expect(server.requests[0].headers.authorization).toBeUndefined();
    const { stream } = await chatWith("openai", () => "Whole.", { server: { lacks: ["stream_options", "stream"] } });
    expect((await stream()).pieces).toEqual(["Whole."]);
  });

  test("is reached through the proxy, and a proxy that never answers cannot outlast the deadline", async () => {
    const server = await openAiServer(() => "Yes.");
    const { port } = new URL(server.url);
    const tunnels = [];
    let isSilent = false;
    const proxy = createServer().on("connect", (_request, socket) => {
      tunnels.push(socket.on("error", () => {}));
      if (isSilent) return;
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(connect(Number(port), "127.0.0.1").on("error", () => {})).pipe(socket);
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => {
      for (const socket of tunnels) socket.destroy();
      proxy.close();
    });
    // The same server, spelt in a way that does not count as loopback.
    const env = {
      OPENAI_BASE_URL: `http://[::ffff:127.0.0.1]:${port}`,
      http_proxy: `127.0.0.1:${proxy.address().port}`,
    };
    const chat = await open({ engine: "openai" }, { ...server.env, ...env });
    const opened = tunnels.length;
    expect([(await chat.stream(REQUEST, () => {})).value, tunnels.length - opened]).toEqual(["Yes.", 1]);
    isSilent = true;
    expect((await failureOf(chat.stream({ ...REQUEST, timeoutMs: 100 }, () => {}))).code).toBe("chat-timeout");
  });
});
