// Tokens, redirects, error statuses and aborts, for a model and for its external data.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { getEventListeners, once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { memoryUsage } from "scanpad";
import { loadModel, parseModel } from "scanpad/onnx";
import { refusal } from "../../../support/assertions.mjs";
import { assertRead, numbered, reading } from "../../support/external.mjs";
import { folderOf, sending, serve } from "../../support/files.mjs";
import { MiB } from "../../support/sizes.mjs";

const file = numbered(2 * MiB);
const RANGES = [
  [8, 8],
  [MiB, 8],
];
const bytes = reading(...RANGES);
const FILES = { "m.onnx": bytes, "w.bin": file };

const status = (code, headers) => (response) => response.writeHead(code, headers).end("<html>Sorry</html>");
const modelUrl = async (context, files) => `${(await serve(context, { ...FILES, ...files })).url}m.onnx`;

const guarded = (content) => (response, request) => {
  const isAllowed = request.headers.authorization === "Bearer t" || request.url.endsWith("?signature=s");
  (isAllowed ? sending(content) : status(401))(response, request);
};
const TOKEN = { authorization: "Bearer t" };

// biome-ignore format: one row a line
const credentials = [
  ["a Request's headers", (url) => loadModel(new Request(url, { headers: TOKEN }))],
  ["a Request's headers, through the option fetch", (url) => loadModel(new Request(url, { headers: TOKEN }), { fetch: (input, init) => fetch(input, init) })],
  ["a fetch that adds a header", (url) => loadModel(url, { fetch: (input, init) => fetch(input, { ...init, headers: { ...init.headers, ...TOKEN } }) })],
  ["a fetch that replaces the headers", (url) => loadModel(url, { fetch: (input) => fetch(input, { headers: TOKEN }) })],
  ["a fetch that signs the query", (url) => loadModel(new URL(url), { fetch: (input, init) => fetch(`${input}?signature=s`, init) })],
  ["a promised Response, and a fetch for the data", (url) => loadModel(fetch(url, { headers: TOKEN }), { fetch: (input, init) => fetch(`${input}?signature=s`, init) })],
];

for (const [name, load] of credentials) {
  test(`a private model and its data load with ${name}`, async (context) => {
    const url = await modelUrl(context, { "m.onnx": guarded(bytes), "w.bin": guarded(file) });
    assertRead(await load(url), file, RANGES);
  });
}

test("the option fetch takes the place of the global one, and is not called as a method", async (context) => {
  const { url, log } = await serve(context, {});
  function fromMemory(input) {
    assert.equal(this, undefined);
    return new Response(FILES[input.slice(url.length)]);
  }
  assertRead(await loadModel(`${url}m.onnx`, { fetch: fromMemory }), file, RANGES);
  assert.deepEqual(log, []);
});

test("a token does not follow a redirect to another server", async (context) => {
  const store = await serve(context, FILES);
  const moved = (name) => status(302, { location: `${store.url}${name}` });
  const url = await modelUrl(context, { "m.onnx": moved("m.onnx"), "w.bin": moved("w.bin") });
  assertRead(await loadModel(new Request(url, { headers: TOKEN })), file, RANGES);
  assert.deepEqual(
    store.log.map(({ headers }) => headers.authorization),
    [undefined, undefined, undefined],
  );
});

for (const redirect of ["error", "manual"]) {
  test(`redirect: "${redirect}" keeps a key for the data from another server`, async (context) => {
    const store = await serve(context, FILES);
    const url = await modelUrl(context, { "w.bin": status(302, { location: `${store.url}w.bin` }) });
    const request = new Request(url, { redirect, headers: { "x-api-key": "k" } });
    await assert.rejects(loadModel(request), refusal("invalid-model", '"w.bin"', /redirect/));
    assert.deepEqual(store.log, []);
  });
}

test("a Request's options reach every request, and its integrity only the model's", async (context) => {
  const options = {
    cache: "no-cache",
    credentials: "omit",
    mode: "same-origin",
    redirect: "error",
    referrer: "",
    referrerPolicy: "no-referrer",
  };
  const integrity = `sha256-${createHash("sha256").update(bytes).digest("base64")}`;
  const made = [];
  const recording = (input, init) => {
    made.push(new Request(input, init));
    return fetch(made.at(-1).url, { headers: init.headers });
  };
  // As in a browser, where scanpad would otherwise choose a cache mode of its own.
  globalThis.isSecureContext = true;
  context.after(() => delete globalThis.isSecureContext);
  await loadModel(new Request(await modelUrl(context), { ...options, integrity }), { fetch: recording });
  const optionsOf = (request) =>
    Object.fromEntries(Object.keys(options).map((name) => [name, request[name]]));
  assert.deepEqual(made.map(optionsOf), [options, options, options]);
  assert.deepEqual(
    made.map((request) => request.integrity),
    [integrity, "", ""],
  );
});

const statuses = [
  [401, /refused.*Request.*fetch/],
  [403, /refused.*Request.*fetch/],
  [429, /try again/],
  [503, /try again/],
];

for (const [code, advice] of statuses) {
  for (const name of Object.keys(FILES)) {
    test(`HTTP ${code} for ${name} says what to do`, async (context) => {
      const loading = loadModel(await modelUrl(context, { [name]: status(code) }));
      await assert.rejects(loading, refusal("invalid-model", name, `HTTP ${code}`, advice, /^(?!.*missing)/));
    });
  }
}

for (const [name, beside] of [
  ["nothing", status(404)],
  ["a refusal", status(403)],
  ["a page", status(200)],
]) {
  test(`a redirected Response with ${name} beside its target says to pass the URL`, async (context) => {
    const url = await modelUrl(context, {
      "m.onnx": status(302, { location: "/store/5f3a" }),
      "store/5f3a": bytes,
      "store/w.bin": beside,
    });
    const expected = refusal("invalid-model", "redirected", "the URL or a Request");
    await assert.rejects(loadModel(await fetch(url)), expected);
    await assert.rejects(loadModel(fetch(url)), expected);
    assertRead(await loadModel(new Request(url)), file, RANGES);
  });
}

/** Where the server stalls: the file, and what it sends of it first. */
const stalls = {
  "the model's headers": ["m.onnx", () => {}],
  "the model's body": ["m.onnx", (response) => response.write(bytes.subarray(0, 9))],
  "the data's headers": ["w.bin", () => {}],
  "the data's body": ["w.bin", (response) => response.write(file.subarray(0, 9))],
};

const idle = new AbortController().signal;

/** Name, load, and whether an abort can close a connection that has no Response yet. */
// biome-ignore format: one row a line
const aborts = [
  ["the option", (url, signal) => loadModel(url, { signal }), true],
  ["a Request", (url, signal) => loadModel(new Request(url, { signal })), true],
  ["a Request, beside the option", (url, signal) => loadModel(new Request(url, { signal }), { signal: idle }), true],
  ["the option, beside a Request", (url, signal) => loadModel(new Request(url), { signal }), true],
  ["the option, with a fetch that drops it", (url, signal) => loadModel(url, { signal, fetch: (input) => fetch(input) }), false],
  ["the option, with a promised Response", (url, signal) => loadModel(fetch(url), { signal }), false],
];

/** Aborts with a reason of its own while the server stalls. Gives the server's response, once it closes. */
async function abortAt(context, [name, begin], load) {
  const controller = new AbortController();
  const reason = new Error("enough");
  let closed;
  const stall = (response) => {
    begin(response);
    closed = once(response, "close");
    setTimeout(() => controller.abort(reason), 30);
  };
  const url = await modelUrl(context, { [name]: stall });
  const { usedBytes } = memoryUsage();
  await assert.rejects(load(url, controller.signal), (error) => error === reason);
  assert.ok(memoryUsage().usedBytes <= usedBytes, "the model is freed");
  return { closed };
}

// Whatever the first load allocates for good is then in place.
parseModel(bytes, { externalData: FILES }).dispose();

for (const [where, stall] of Object.entries(stalls)) {
  for (const [name, load, closesEarly] of aborts) {
    test(`a signal in ${name} ends a wait for ${where}`, { timeout: 60_000 }, async (context) => {
      const { closed } = await abortAt(context, stall, load);
      if (closesEarly || where.endsWith("body")) await closed;
    });
  }
}

for (const where of ["the model's headers", "the model's body"]) {
  test(`the signal of the caller's own request ends a wait for ${where}`, (context) =>
    abortAt(context, stalls[where], (url, signal) => loadModel(fetch(url, { signal }))));
}

test("a timeout inside the option fetch is not taken for a bad file", async (context) => {
  for (const [name, begin] of Object.values(stalls)) {
    const impatient = (input, init) =>
      fetch(input, input.endsWith(name) ? { signal: AbortSignal.timeout(30) } : init);
    const url = await modelUrl(context, { [name]: begin });
    await assert.rejects(loadModel(url, { fetch: impatient }), { name: "TimeoutError" });
  }
});

test("a signal that has aborted stops a source of any kind, and nothing is requested", async (context) => {
  const { url, log } = await serve(context, FILES);
  const signal = AbortSignal.abort("enough");
  const path = join(folderOf(context, FILES), "m.onnx");
  for (const source of [
    `${url}m.onnx`,
    fetch(url, { signal }),
    path,
    bytes,
    new Blob([bytes]),
    new Response(bytes),
  ]) {
    await assert.rejects(loadModel(source, { signal }), (error) => error === "enough");
  }
  assert.deepEqual(log, []);
});

test("a signal that outlives its loads keeps no listener", async (context) => {
  const url = await modelUrl(context);
  await loadModel(url, { signal: idle });
  await loadModel(join(folderOf(context, FILES), "m.onnx"), { signal: idle });
  await assert.rejects(loadModel(`${url}.old`, { signal: idle }), refusal("invalid-model"));
  assert.deepEqual(getEventListeners(idle, "abort"), []);
});

test("a range that fails ends the others of its file", { timeout: 60_000 }, async (context) => {
  const open = [];
  const answer = (response, request) => {
    if (request.headers.range === "bytes=0-7") return sending(file)(response, request);
    if (open.push(once(response, "close")) === 6) status(503)(response);
  };
  const ranges = Array.from({ length: 15 }, (_, index) => [index * 2 ** 17, 8]);
  const url = await modelUrl(context, { "m.onnx": reading(...ranges), "w.bin": answer });
  await assert.rejects(loadModel(url), refusal("invalid-model", "503"));
  await Promise.all(open);
  assert.ok(open.length <= 7, `${open.length} requests`);
});

const broken = () => Promise.reject(new TypeError("no route"));

// biome-ignore format: one row a line
const mistakes = [
  ["a fetch that is no function", (url) => loadModel(url, { fetch: {} }), /fetch is .* must be a function/],
  ["a controller as the signal", (url) => loadModel(url, { signal: new AbortController() }), /an AbortController, and must be an AbortSignal/],
  ["a fetch that forgets to return", (url) => loadModel(url, { fetch: () => {} }), /fetch gave undefined/],
  ["a fetch that fails", (url) => loadModel(url, { fetch: broken }), /m\.onnx.*no route/],
  ["a promise whose request fails", () => loadModel(broken()), /no route/],
  ["a promise of something else", () => loadModel(Promise.resolve(7)), /the promise gave 7/],
  ["a signal for parseModel", async () => parseModel(bytes, { signal: idle }), /no option "signal"/],
];

for (const [name, load, message] of mistakes) {
  test(`refuses ${name}`, async (context) => {
    await assert.rejects(load(await modelUrl(context)), refusal("invalid-argument", message));
  });
}
