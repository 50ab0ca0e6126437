// Builds and runs the libFuzzer targets of tests/native/fuzz.
//
//   node scripts/fuzz.mjs [--target model|tensor] [--seconds N] [--runs N] [--seed N] [FOLDER...]
//
// Each target starts from the .onnx or .pb files in the checkout and in the folders. With --seconds it
// goes on from the corpus of earlier calls, in build/fuzz. Without, it starts afresh and makes a fixed
// number of runs from a fixed seed, as CI does. An input that fails is left in build/fuzz too: give its
// path to build/sanitize/tests/native/TARGET_fuzzer to see the failure again.
import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { build } from "./lib/cmake.mjs";
import { fail, root, run } from "./lib/process.mjs";
import { ensureCompilers } from "./lib/toolchain.mjs";

const TARGETS = [
  { name: "model", extension: ".onnx", maxLength: 8192, runs: 20_000 },
  { name: "tensor", extension: ".pb", maxLength: 1024, runs: 100_000 },
];
const OWN_SEEDS = [
  "bench/models",
  "examples",
  "tests/cli/fixtures",
  "tests/docs/fixtures",
  "tests/models/fixtures",
];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    target: { type: "string" },
    seconds: { type: "string" },
    runs: { type: "string" },
    seed: { type: "string" },
  },
});
for (const option of /** @type {const} */ (["seconds", "runs", "seed"])) {
  const value = values[option];
  if (value !== undefined && !/^[1-9]\d*$/.test(value)) fail(`--${option} must be a positive whole number`);
}
for (const folder of positionals) if (!existsSync(folder)) fail(`there is no folder ${folder}`);
const targets = TARGETS.filter(({ name }) => name === (values.target ?? name));
if (targets.length === 0) fail(`--target must be ${TARGETS.map(({ name }) => name).join(" or ")}`);

/**
 * Copies the files that suit a target into `corpus`, where libFuzzer would otherwise cut long ones short.
 * @param {(typeof TARGETS)[number]} target
 * @param {string} corpus
 */
function addSeeds({ extension, maxLength }, corpus) {
  const folders = [...OWN_SEEDS.map((folder) => join(root, folder)).filter(existsSync), ...positionals];
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(extension))
      .map((path) => resolve(folder, path)),
  );
  for (const [index, file] of files.sort().entries()) {
    if (statSync(file).size <= maxLength) copyFileSync(file, join(corpus, `seed-${index}`));
  }
}

const { env } = ensureCompilers();
const programs = targets.map(({ name }) => `${name}_fuzzer`);
const built = join(build("sanitize", programs), "tests", "native");
const folder = join(root, "build", "fuzz");
for (const target of targets) {
  const timed = values.seconds !== undefined;
  const corpus = join(folder, timed ? target.name : `${target.name}-round`);
  if (!timed) rmSync(corpus, { recursive: true, force: true });
  mkdirSync(corpus, { recursive: true });
  addSeeds(target, corpus);
  const flags = {
    max_total_time: values.seconds ?? 0,
    runs: values.runs ?? (timed ? -1 : target.runs),
    // 0 asks libFuzzer to choose.
    seed: values.seed ?? (timed ? 0 : 1),
    max_len: target.maxLength,
    timeout: 20,
    malloc_limit_mb: 64,
    artifact_prefix: join(folder, `${target.name}-`),
    verbosity: 0,
    print_funcs: 0,
    print_final_stats: 1,
  };
  const args = Object.entries(flags).map(([flag, value]) => `-${flag}=${value}`);
  console.error(`Fuzzing ${target.name} ...`);
  run(join(built, `${target.name}_fuzzer`), [...args, corpus], { env });
}
