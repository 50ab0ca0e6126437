// `npm run build`: compiles js/ around the committed wasm into dist/.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ensureBuilt } from "./lib/dist.mjs";
import { root } from "./lib/process.mjs";

const { values } = parseArgs({ options: { clean: { type: "boolean" } } });
if (values.clean) rmSync(join(root, "dist"), { recursive: true, force: true });
ensureBuilt();
