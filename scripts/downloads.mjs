// What a page downloads: the built package, bundled and minified by esbuild, wasm included.
import { gzipSync } from "node:zlib";
import { requireFrom } from "./dependencies.mjs";
import { root } from "./process.mjs";

const BUDGETS = [
  { name: "cumsum", source: 'export { cumsum } from "scanpad";', limit: 45_000 },
  { name: "pad", source: 'export { pad } from "scanpad";', limit: 40_000 },
  { name: "scanpad", source: 'export * from "scanpad";', limit: 75_000 },
  {
    name: "scanpad and scanpad/onnx",
    source: 'export * from "scanpad"; export * from "scanpad/onnx";',
    limit: 175_000,
  },
];

/**
 * @param {string} source a module that imports from the package
 * @returns {Promise<string>}
 */
export async function bundle(source) {
  const { build } = requireFrom("toolchain", "esbuild");
  const stdin = { contents: source, resolveDir: root };
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, format: "esm", write: false });
  return outputFiles[0].text;
}

/** Gzipped bytes. */
export function measureSizes() {
  return Promise.all(
    BUDGETS.map(async ({ name, source, limit }) => ({
      name,
      bytes: gzipSync(await bundle(source)).length,
      limit,
    })),
  );
}
