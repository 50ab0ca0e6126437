// `npm run bench`: installs the peers, builds the package and runs bench/. `--help` lists the options.
import { ensureBuilt, ensureDependencies } from "./packages.mjs";

ensureDependencies("bench");
ensureBuilt();
// By URL, so that scripts/ type-checks without the peers installed.
await import(new URL("../bench/main.mjs", import.meta.url).href);
