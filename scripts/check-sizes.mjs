// Prints what a page downloads for each kind of import, and fails if one is over its budget.
import { ensureDependencies } from "./lib/dependencies.mjs";
import { ensureBuilt } from "./lib/dist.mjs";
import { fail } from "./lib/process.mjs";
import { measureSizes } from "./lib/size-budgets.mjs";

ensureDependencies("toolchain");
ensureBuilt();
const sizes = await measureSizes();
for (const { name, bytes, brotliBytes, limit } of sizes)
  console.log(`${name}: ${bytes} bytes of ${limit} gzipped, ${brotliBytes} with brotli`);
const over = sizes.filter(({ bytes, limit }) => bytes > limit);
if (over.length > 0) fail(`Over budget: ${over.map(({ name }) => name).join("; ")}`);
