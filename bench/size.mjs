// @ts-check
// What a page has to download.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { installedIn, requireFrom } from "../scripts/dependencies.mjs";

export const SIZE_LIMIT = 150_000;

const folder = new URL(".", import.meta.url);

/** Gzipped bytes of everything that both entries export, wasm included, bundled and minified. */
export async function scanpadSize() {
  const contents = 'export * as direct from "scanpad"; export * as onnx from "scanpad/onnx";';
  const stdin = { contents, resolveDir: fileURLToPath(folder) };
  /** @type {{ build(options: object): Promise<{ outputFiles: { contents: Uint8Array }[] }> }} */
  const { build } = requireFrom("toolchain", "esbuild");
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, format: "esm", write: false });
  return outputFiles.reduce((size, file) => size + gzipSync(file.contents).length, 0);
}

/** Gzipped bytes of onnxruntime-web's smallest wasm build. */
export function onnxruntimeWebSize() {
  const dist = installedIn("toolchain/peers", "onnxruntime-web/dist");
  const files = ["ort.wasm.bundle.min.mjs", "ort-wasm-simd-threaded.wasm"];
  return files.reduce((size, file) => size + gzipSync(readFileSync(`${dist}/${file}`)).length, 0);
}
