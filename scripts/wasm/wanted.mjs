// Writes the linker flags that export whatever some wasm files import: `wanted.mjs OUTPUT FILE...`.
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const [output = "", ...files] = process.argv.slice(2);
const names = files
  .flatMap((file) => WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(file))))
  .filter(({ module, kind }) => module === "env" && kind === "function")
  .map(({ name }) => name);
const flags = [...new Set(names)].sort().map((name) => `--export-if-defined=${name}\n`);

// A file that keeps its date saves a link.
const text = flags.join("");
if (!existsSync(output) || readFileSync(output, "utf8") !== text) writeFileSync(output, text);
