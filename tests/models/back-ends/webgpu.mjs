// onnxruntime-web's WebGPU provider, in Chromium with the software adapter SwiftShader.
import { join } from "node:path";
import { root } from "../../../scripts/lib/process.mjs";
import { launchBrowser, serveFolder } from "../../support/browsers.mjs";

const PACKAGE = join(root, "toolchain", "peers", "node_modules", "onnxruntime-web");
const FLAGS = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"];

const toBase64 = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength).toString("base64");

/** This runs in the page. Typed arrays travel as the name of their class and their bytes in base64. */
async function runInPage(model, feeds) {
  const ort = await import("/dist/ort.all.min.mjs");
  ort.env.wasm.numThreads = 1;
  ort.env.logLevel = "fatal";
  const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  let session;
  try {
    const options = { executionProviders: ["webgpu"], logSeverityLevel: 4 };
    session = await ort.InferenceSession.create(fromBase64(model), options);
    const tensors = feeds.map(({ name, type, dims, array, bytes }) => [
      name,
      new ort.Tensor(type, new globalThis[array](fromBase64(bytes).buffer), dims),
    ]);
    const results = await session.run(Object.fromEntries(tensors));
    const outputs = session.outputNames.map((name) => {
      const { dims, data } = results[name];
      const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
      const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
      return { dims, array: data.constructor.name, bytes: btoa(text) };
    });
    return { outputs };
  } catch (error) {
    return { error: String(error?.message ?? error) };
  } finally {
    await session?.release();
  }
}

/** For each `{ bytes, feeds }`, its `{ outputs }` or `{ error }`. */
export async function runInWebGpu(jobs) {
  const server = await serveFolder(PACKAGE);
  const browser = await launchBrowser("chromium", { flags: FLAGS });
  try {
    const page = await browser.newPage();
    const open = () => page.goto(`${server.url}package.json`);
    await open();
    if (!(await page.evaluate(async () => (await navigator.gpu?.requestAdapter()) != null)))
      throw new Error("Chromium has no WebGPU adapter");
    const results = [];
    for (const { bytes, feeds } of jobs) {
      const encoded = Object.entries(feeds).map(([name, { type, dims, data }]) => {
        return { name, type, dims, array: data.constructor.name, bytes: toBase64(data) };
      });
      const { outputs, error } = await page.evaluate(runInPage, toBase64(bytes), encoded);
      const decode = ({ dims, array, bytes: text }) => {
        return { dims, data: new globalThis[array](Uint8Array.from(Buffer.from(text, "base64")).buffer) };
      };
      results.push(outputs ? { outputs: outputs.map(decode) } : { error });
      // A failed kernel leaves the provider unable to run another.
      if (!outputs) await open();
    }
    return results;
  } finally {
    await browser.close();
    await server.close();
  }
}
