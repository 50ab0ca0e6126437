// How js/ becomes dist/, once tsc has written a declaration file for each source into build/js.
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { defineConfig } from "rolldown";
import { dts } from "rolldown-plugin-dts";
import { root } from "./process.mjs";

const source = join(root, "js");
const dist = join(root, "dist");
const generated = process.env.SCANPAD_WASM ?? join(source, "wasm", "generated");

const PUBLIC_ENTRIES = ["index", "onnx", "rewrite"];

/** @type {(names: string[], pathOf: (name: string) => string) => Record<string, string>} */
const entries = (names, pathOf) => Object.fromEntries(names.map((name) => [name, pathOf(name)]));
const sourceOf = (/** @type {string} */ name) => join(source, `${name}.ts`);

/** @type {import("rolldown").Plugin} */
const generatedWasm = {
  name: "generated-wasm",
  resolveId(name) {
    if (!name.includes("wasm/generated/") && !name.startsWith("./generated/")) return null;
    return join(generated, basename(name).replace(/\.js$/, ".ts"));
  },
};

/** @type {import("rolldown").Plugin} */
const otherFiles = {
  name: "other-files",
  generateBundle() {
    for (const path of [join(generated, "scanpad.wasm"), join(source, "wasm", "scanpad.d.wasm.ts")])
      this.emitFile({ type: "asset", fileName: `wasm/${basename(path)}`, source: readFileSync(path) });
  },
  writeBundle: () => chmodSync(join(dist, "cli", "main.js"), 0o755),
};

/**
 * `scanpad compile` copies the text of these files' functions into the modules that it writes. When two names in a
 * chunk clash, rolldown renames one to `name$1`, which such a module would not define.
 * @type {import("rolldown").Plugin}
 */
const copiedNames = {
  name: "copied-names",
  generateBundle(_, bundle) {
    const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
    for (const path of ["cli/compile/runtime", "onnx/feed-rules"].map(sourceOf)) {
      const code = chunks.find(({ modules }) => path in modules)?.modules[path]?.code;
      if (!code) return this.error(`${path} is in no chunk`);
      const [renamed] = code.match(/\w+\$\d+/) ?? [];
      if (renamed) this.error(`A name in ${path} has become ${renamed}. Rename the other one of that name.`);
    }
  },
};

const code = defineConfig({
  input: entries([...PUBLIC_ENTRIES, "cli/main"], sourceOf),
  external: /^node:/,
  platform: "neutral",
  preserveEntrySignatures: "allow-extension",
  plugins: [generatedWasm, otherFiles, copiedNames],
  output: {
    dir: dist,
    chunkFileNames: "chunks/[name].js",
    // Not minified: Node prints the whole line of an uncaught error. The declarations keep the comments.
    minifyInternalExports: false,
    comments: { jsdoc: false },
    // Loading the parts of an entry one by one would take longer than all the rest of starting up.
    codeSplitting: {
      includeDependenciesRecursively: false,
      // A module goes into the first group that matches it.
      groups: [
        { name: "cli", test: /[\\/]js[\\/](cli[\\/](?!main)|library)/ },
        { name: "rewrite", test: /[\\/](js|wasm|generated)[\\/]rewrite/ },
        // What scanpad/rewrite shares with scanpad/onnx, so that it need not load the engine.
        {
          name: "model-files",
          test: /[\\/]js[\\/]onnx[\\/]io[\\/](external|files|protobuf|wrong-file)\.ts$/,
        },
        { name: "onnx", test: /[\\/](js[\\/]onnx|(wasm|generated)[\\/](engine|glue))/ },
        { name: "direct", test: /[\\/](js[\\/](index|core|scan|pad|sequences|image|wasm)|generated)/ },
      ],
    },
  },
});

const declarations = defineConfig({
  input: entries(PUBLIC_ENTRIES, (name) => join(root, "build", "js", `${name}.d.ts`)),
  // tsc does not copy the glue's declarations. Only internal types refer to them.
  external: /glue\.cjs$/,
  treeshake: { moduleSideEffects: false },
  plugins: [dts({ dtsInput: true, emitDtsOnly: true, tsconfig: false })],
  output: { dir: dist, chunkFileNames: "chunks/[name]-[hash].d.ts" },
});

const commandLine = readdirSync(join(source, "cli"), { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => `cli/${name.replaceAll("\\", "/").slice(0, -".ts".length)}`);

/** For the tests and scripts that import what is not public. Each source keeps its path, under build/js. */
const internals = defineConfig({
  input: entries(["library", ...commandLine], sourceOf),
  external: /^node:/,
  platform: "neutral",
  plugins: [generatedWasm],
  output: { dir: join(root, "build", "js"), preserveModules: true, preserveModulesRoot: source },
});

export default [code, declarations, internals];
