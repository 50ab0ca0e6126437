// Prints the gzipped size of both entries, bundled and minified, and fails if it is over the limit.
import { ensureDependencies } from "./dependencies.mjs";
import { ensureBuilt } from "./packages.mjs";
import { fail } from "./process.mjs";

ensureDependencies("toolchain");
ensureBuilt();
// By URL, so that scripts/ type-checks without esbuild installed.
/** @type {{ SIZE_LIMIT: number, scanpadSize(): Promise<number> }} */
const { SIZE_LIMIT, scanpadSize } = await import(new URL("../bench/size.mjs", import.meta.url).href);

const bytes = await scanpadSize();
console.log(`scanpad and scanpad/onnx, bundled, minified and gzipped: ${bytes} bytes of ${SIZE_LIMIT}`);
if (bytes > SIZE_LIMIT) fail(`That is ${bytes - SIZE_LIMIT} bytes over the limit.`);
