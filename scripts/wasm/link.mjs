// Joins the modules that Emscripten linked one by one, and writes all that TypeScript needs of the C++
// into generated/. bindings/modules.cmake runs it in the build folder, with NAME:ADDRESS:FUNCTION for
// each module: where its variables and its function pointers must end.
//
// Emscripten gives every module a table and a stack of its own, short of dynamic linking, whose loader
// and relocations would cost more than a kernel. So they are exchanged here for those of `base`.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, run } from "../process.mjs";
import { Kind, leb, WasmFile } from "./binary.mjs";
import { declarationsOf, GENERATED_NOTE } from "./declarations.mjs";
import { embed } from "./embed.mjs";

const TABLE = "__indirect_function_table";
const STACK = "stackPointer";
const FUNCREF = 0x70;
const MUTABLE_I32 = [0x7f, 1];
/** Every module has these, under one name. */
const UNWANTED = [TABLE, "_emscripten_stack_restore", "emscripten_stack_get_current"];
/** What Emscripten's glue gives the engine. */
const FROM_GLUE = /^_em(bind|val)_/;

const modules = process.argv.slice(2).map((argument) => {
  const [name = "", dataEnd, tableEnd] = argument.split(":");
  const file = new WasmFile(readFileSync(`${name}.wasm`));
  return { name, file, dataEnd: Number(dataEnd), tableEnd: Number(tableEnd), signatures: file.signatures() };
});
/** @typedef {(typeof modules)[number]} Module */

/** @param {Module} module */
function shareWithBase({ name, file, dataEnd, tableEnd }) {
  const [tableSize = 0] = file.tableSizes();
  const globals = file.globalValues();
  if (globals.length !== 1) fail(`${name} has ${globals.length} globals, and may have only a stack pointer`);
  // Its own stack, of no size, comes straight after its variables.
  if (Number(globals[0]) > dataEnd || tableSize > tableEnd) {
    const needs = `variables up to ${globals[0]} of ${dataEnd}, and functions up to ${tableSize} of ${tableEnd}`;
    fail(`${name} has ${needs}; give it more room in bindings/modules.cmake`);
  }
  file.dropTableAndGlobals();
  file.imports.push(
    { module: "base", name: TABLE, kind: Kind.table, type: [FUNCREF, 0, ...leb(tableSize)] },
    { module: "base", name: STACK, kind: Kind.global, type: MUTABLE_I32 },
  );
}

/**
 * Says in each import which module has it.
 * @param {Module} module
 */
function resolveImports(module) {
  const below = modules.slice(modules.indexOf(module) + 1);
  for (const wanted of module.file.imports.filter((each) => each.module === "env")) {
    const owner = below.findLast(({ file }) => file.exports.some(({ name }) => name === wanted.name));
    if (owner) wanted.module = owner.name;
    else if (wanted.name.startsWith("host_"))
      Object.assign(wanted, { module: "host", name: wanted.name.slice("host_".length) });
    else if (!FROM_GLUE.test(wanted.name))
      fail(`${module.name} needs ${wanted.name}, which no module below it has`);
  }
}

/**
 * C++'s mangled names are long, and each is written once by its owner and once by each user.
 * @param {Module} module
 */
function shortenMangledNames({ name: owner, file }) {
  const users = modules.flatMap((each) => each.file.imports).filter(({ module }) => module === owner);
  for (const [i, shared] of file.exports.filter(({ name }) => name.startsWith("_Z")).entries()) {
    const short = `_${owner}${i}`;
    for (const wanted of users) if (wanted.name === shared.name) wanted.name = short;
    shared.name = short;
  }
}

for (const module of modules) {
  const { name, file } = module;
  if (name === "base") file.exports.push({ name: STACK, kind: Kind.global, index: 0 });
  else shareWithBase(module);
  file.exports = file.exports.filter(
    (each) => !UNWANTED.includes(each.name) || (each.name === TABLE && ["base", "engine"].includes(name)),
  );
  // The glue runs the engine's constructors itself, once it can answer them.
  const initialize = name === "engine" ? "__wasm_call_ctors" : `${name}Initialize`;
  for (const each of file.exports) if (each.name === "_initialize") each.name = initialize;
}
modules.forEach(resolveImports);
modules.forEach(shortenMangledNames);

rmSync("generated", { recursive: true, force: true });
mkdirSync("generated");
const inFolder = (/** @type {string} */ name) => join("generated", name);
for (const { name, file, signatures } of modules) {
  const bytes = file.encode();
  const needs = modules
    .map((each) => each.name)
    .filter((each) => file.imports.some(({ module }) => module === each));
  writeFileSync(`${name}.linked.wasm`, bytes);
  writeFileSync(inFolder(`${name}.js`), GENERATED_NOTE + embed(name, bytes, needs.reverse()));
  writeFileSync(inFolder(`${name}.d.ts`), declarationsOf(file.exports, signatures));
}
writeFileSync(
  inFolder("unpack.js"),
  `${GENERATED_NOTE}export default [${readFileSync("unpack.wasm").join()}];\n`,
);
writeFileSync(
  inFolder("unpack.d.ts"),
  `${GENERATED_NOTE}declare const bytes: number[];\nexport default bytes;\n`,
);
cpSync("glue.js", inFolder("glue.js"));
const startGlue = "export default function startGlue(settings: object): void;\n";
writeFileSync(inFolder("glue.d.ts"), readFileSync("glue.d.ts", "utf8") + startGlue);
writeFileSync(inFolder("abi.ts"), GENERATED_NOTE + execFileSync(process.execPath, ["write_abi.cjs"]));

// Until their imports are fused, the modules have several memories and tables between them.
const features = [
  "simd",
  "bulk-memory",
  "nontrapping-float-to-int",
  "sign-ext",
  "mutable-globals",
  "reference-types",
  "multivalue",
  "multimemory",
];
run(
  join(process.env.EM_BINARYEN_ROOT ?? "", "bin", "wasm-merge"),
  [
    ...modules.toReversed().flatMap(({ name }) => [`${name}.linked.wasm`, name]),
    ...features.map((feature) => `--enable-${feature}`),
    "--skip-export-conflicts",
    `--output=${inFolder("scanpad.wasm")}`,
  ],
  { cwd: process.cwd() },
);
