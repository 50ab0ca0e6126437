// What a page downloads: the built package, bundled and minified by esbuild, wasm included.
import { brotliCompressSync, gzipSync } from "node:zlib";
import { requireFrom } from "./dependencies.mjs";
import { root } from "./process.mjs";

const BUDGETS = [
  { name: "cumsum", source: 'export { cumsum } from "scanpad";', limit: 65_000 },
  { name: "padImage", source: 'export { padImage } from "scanpad";', limit: 70_000 },
  { name: "scanpad", source: 'export * from "scanpad";', limit: 125_000 },
  {
    name: "scanpad and scanpad/onnx",
    source: 'export * from "scanpad"; export * from "scanpad/onnx";',
    limit: 320_000,
  },
  { name: "scanpad/rewrite", source: 'export * from "scanpad/rewrite";', limit: 250_000 },
];

/**
 * @param {string} source a module that imports from the package
 * @returns {Promise<string>}
 */
export async function bundle(source, { minify = true } = {}) {
  const { build } = requireFrom("toolchain", "esbuild");
  const stdin = { contents: source, resolveDir: root };
  const { outputFiles } = await build({ stdin, bundle: true, minify, format: "esm", write: false });
  return outputFiles[0].text;
}

/** `bytes` and `limit` are gzipped sizes. */
export function measureSizes() {
  return Promise.all(
    BUDGETS.map(async ({ name, source, limit }) => {
      const code = await bundle(source);
      return { name, bytes: gzipSync(code).length, brotliBytes: brotliCompressSync(code).length, limit };
    }),
  );
}
