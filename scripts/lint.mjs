// `npm run lint`: formatters, linters and the type checker. With --fix, the formatters rewrite files.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build, configure } from "./lib/cmake.mjs";
import { ensureDependencies } from "./lib/dependencies.mjs";
import { ensureBuilt, tsc } from "./lib/dist.mjs";
import { root, run } from "./lib/process.mjs";
import { ensureCompilers } from "./lib/toolchain.mjs";

const { fix } = parseArgs({ options: { fix: { type: "boolean" } } }).values;
const { env, prefix } = ensureCompilers();

/** @param {string[]} folders */
function cppFiles(...folders) {
  const inFolder = (/** @type {string} */ folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  return folders.flatMap(inFolder).filter((name) => /\.(cc|h)$/.test(name));
}

/**
 * @param {string[]} folders
 * @param {string[]} flags
 */
function tidy(folders, flags) {
  const input = cppFiles(...folders)
    .filter((name) => name.endsWith(".cc"))
    .join("\n");
  const each = ["-n", "1", "-P", String(availableParallelism()), "clang-tidy", "--quiet", ...flags];
  run("xargs", each, { env, input, stdio: ["pipe", "inherit", "inherit"] });
}

run(
  "clang-format",
  [...(fix ? ["-i"] : ["--dry-run", "--Werror"]), ...cppFiles("src", "bindings", "tests/native")],
  { env },
);
ensureDependencies("toolchain");
run(join(root, "toolchain/node_modules/.bin/biome"), [
  "check",
  "--error-on-warnings",
  ...(fix ? ["--write"] : []),
]);
run(process.execPath, ["scripts/check-imports.mjs"]);

ensureBuilt();
for (const folder of ["toolchain/peers", "web"]) ensureDependencies(folder);
for (const project of [".", "scripts", "bench", "web"]) tsc(["--project", project, "--noEmit"]);

// clang-tidy needs the precompiled headers. The other target shows that src/ compiles for Highway's EMU128.
const native = build("sanitize", ["all", "scanpad_portable"]);
tidy(["src", "tests/native"], ["-p", native]);
// em++ adds the target and its headers itself, so the compilation database lacks them.
const sysroot = join(prefix, "lib/emscripten-4.0.9/cache/sysroot");
const emscripten = [
  "--target=wasm32-unknown-emscripten",
  `--sysroot=${sysroot}`,
  `-isystem${sysroot}/include/compat`,
  "-Wno-unknown-warning-option",
];
tidy(["bindings"], ["-p", configure("wasm"), ...emscripten.map((flag) => `--extra-arg=${flag}`)]);
