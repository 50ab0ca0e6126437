// `npm run bench`: installs the peers, builds the package and runs bench/. `--help` lists the options.
import { ensureDependencies } from "./lib/dependencies.mjs";
import { ensureBuilt } from "./lib/dist.mjs";

for (const folder of ["toolchain", "toolchain/peers"]) ensureDependencies(folder);
ensureBuilt();
// By URL, so that scripts/ type-checks without the peers installed.
await import(new URL("../bench/main.mjs", import.meta.url).href);
