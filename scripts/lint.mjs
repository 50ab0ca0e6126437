// `npm run lint`: formatters, linters and the type checker. With --fix, the formatters rewrite files.
import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build, configure } from "./lib/cmake.mjs";
import { ensureDependencies, installedIn } from "./lib/dependencies.mjs";
import { ensureBuilt, tsc } from "./lib/dist.mjs";
import { filesIn, run } from "./lib/process.mjs";
import { ensureCompilers, ensureEnvironment } from "./lib/toolchain.mjs";

const { fix } = parseArgs({ options: { fix: { type: "boolean" } } }).values;
const { env } = ensureCompilers();
const linter = (/** @type {string} */ name) => join(ensureEnvironment("linters"), "bin", name);

/** clang-tidy 22 skips system headers, where 21 spends most of its time. */
const MATCHERS = [linter("clang-tidy"), "--checks=-clang-analyzer-*"];
/** The analyzer of 22 is no faster, and takes Buffer's reference counting for a use after free. */
const ANALYZER = ["clang-tidy", "--checks=-*,clang-analyzer-*"];

/**
 * @param {string[]} command
 * @param {string[]} folders
 * @param {string[]} flags
 */
function tidy(command, folders, flags) {
  const input = filesIn(folders, /\.cc$/).join("\n");
  const each = ["-n", "1", "-P", String(availableParallelism()), ...command, "--quiet", ...flags];
  run("xargs", each, { env, input, stdio: ["pipe", "inherit", "inherit"] });
}

const cppFiles = filesIn(["src", "bindings", "tests/native"], /\.(cc|h)$/);
run("clang-format", [...(fix ? ["-i"] : ["--dry-run", "--Werror"]), ...cppFiles], { env });
ensureDependencies("toolchain");
run(installedIn("toolchain", ".bin/biome"), ["check", "--error-on-warnings", ...(fix ? ["--write"] : [])]);
run(linter("shellcheck"), [".ci/run"]);
run(linter("actionlint"), ["-shellcheck", linter("shellcheck"), ...filesIn([".github/workflows"], /\.yml$/)]);
run(process.execPath, ["scripts/check-imports.mjs"]);

// Building checks the types of js/.
ensureBuilt();
for (const folder of ["toolchain/peers", "web"]) ensureDependencies(folder);
for (const project of ["scripts", "bench", "web"]) tsc(["--project", project]);

// This target shows that the kernels compile for Highway's EMU128.
const native = ["-p", build("lint", ["scanpad_portable"])];
// em++ adds the target and its headers itself, so the compilation database lacks them.
const sysroot = join(execFileSync("em-config", ["CACHE"], { env, encoding: "utf8" }).trim(), "sysroot");
const emscripten = [
  "--target=wasm32-unknown-emscripten",
  `--sysroot=${sysroot}`,
  `-isystem${sysroot}/include/compat`,
  "-Wno-unknown-warning-option",
];
const wasm = ["-p", configure("wasm"), ...emscripten.map((flag) => `--extra-arg=${flag}`)];

tidy(MATCHERS, ["src", "tests/native"], native);
tidy(MATCHERS, ["bindings"], wasm);
// tests/native/.clang-tidy says why the tests are left out.
tidy(ANALYZER, ["src"], native);
tidy(ANALYZER, ["bindings"], wasm);
