// The stages of `npm run check`: everything that must pass on a clean checkout.
import { availableParallelism, constants } from "node:os";
import { build, testPlainBuild } from "./cmake.mjs";
import { ensureDependencies, TOOL_FOLDERS } from "./dependencies.mjs";
import { npm, run, runTests } from "./process.mjs";
import { ensureSystemPrograms } from "./system.mjs";
import { ensureCompilers, ensureTestEnvironments } from "./toolchain.mjs";

/**
 * @typedef {object} Stage
 * @property {string} name
 * @property {string} summary
 * @property {keyof typeof LANES} lane
 * @property {string[]} needs the stages that must pass first. They stand before it in STAGES
 * @property {() => void} run
 */

/**
 * `width` is how many stages of a lane run at once.
 * @type {Record<"apt" | "npm" | "conda" | "compiler" | "tests", { width: number, priority?: number }>}
 */
export const LANES = {
  apt: { width: 1 },
  npm: { width: 1 },
  conda: { width: 1 },
  // Each of these can fill every core, and has no timeout. They take the time that the tests leave idle.
  compiler: { width: 1, priority: constants.priority.PRIORITY_BELOW_NORMAL },
  tests: { width: availableParallelism() },
};

const node = (/** @type {string[]} */ ...args) => run(process.execPath, args);

/**
 * Within a lane, the first stage that is ready starts first, so the long ones come early.
 * @type {Stage[]}
 */
export const STAGES = [
  {
    name: "system",
    summary: "installs the browsers, GCC and GoogleTest with apt, if they are missing",
    lane: "apt",
    needs: [],
    run: ensureSystemPrograms,
  },
  {
    name: "start",
    summary: "npm start, which builds dist/",
    lane: "npm",
    needs: [],
    run: () => run(...npm(["start"])),
  },
  {
    name: "packages",
    summary: "installs the tools that come from npm",
    lane: "npm",
    needs: [],
    run: () => TOOL_FOLDERS.forEach(ensureDependencies),
  },
  {
    name: "compilers",
    summary: "installs Clang and Emscripten",
    lane: "conda",
    needs: [],
    run: ensureCompilers,
  },
  {
    name: "environments",
    summary: "installs the other tools that come from conda-forge",
    lane: "conda",
    needs: [],
    run: ensureTestEnvironments,
  },
  {
    name: "native",
    summary: "builds the C++ tests and fuzzers, with sanitizers",
    lane: "compiler",
    needs: ["compilers"],
    run: () => build("sanitize", ["all"]),
  },
  {
    name: "wasm",
    summary: "rebuilds the wasm, and compares it with the committed one",
    lane: "compiler",
    needs: ["compilers"],
    run: () => run(...npm(["run", "wasm", "--", "--check"])),
  },
  {
    name: "lint",
    summary: "npm run lint: the formatters, the linters and the type checker",
    lane: "compiler",
    needs: ["start", "packages", "compilers", "environments"],
    run: () => run(...npm(["run", "lint"])),
  },
  {
    name: "cmake",
    summary: "builds and tests the C++ with the system's compiler and the oldest Highway",
    lane: "compiler",
    needs: ["system", "environments"],
    run: testPlainBuild,
  },
  {
    name: "test",
    summary: "npm test",
    lane: "tests",
    // With a wasm that differs from the committed one, it would rebuild dist/ while other stages read it.
    needs: ["system", "start", "packages", "native", "wasm"],
    run: () => run(...npm(["test"])),
  },
  {
    name: "demo",
    summary: "the demo page in three browsers",
    lane: "tests",
    needs: ["system", "start", "packages"],
    run: () => node("web/tests/run.mjs", "--matrix"),
  },
  {
    name: "hosts",
    summary: "the tarball in every host and bundler",
    lane: "tests",
    needs: ["system", "start", "packages", "environments"],
    run: () => node("tests/package/run.mjs", "--matrix"),
  },
  {
    name: "models",
    summary: "ONNX's conformance cases, exported models, and rewritten ones on real back ends",
    lane: "tests",
    needs: ["system", "start", "packages", "environments"],
    run: () => runTests("tests/models"),
  },
  {
    name: "differential",
    summary: "results against onnxruntime and Python's picture libraries",
    lane: "tests",
    needs: ["start", "packages", "environments"],
    run: () => runTests("tests/differential"),
  },
  {
    name: "bench",
    summary: "the benchmark's contestants agree; nothing is timed",
    lane: "tests",
    needs: ["system", "start", "packages", "environments"],
    run: () => run(...npm(["run", "bench", "--", "--check"])),
  },
  {
    name: "fuzz",
    summary: "a fixed number of runs of each fuzzer",
    lane: "tests",
    needs: ["native"],
    run: () => node("scripts/fuzz.mjs", ...(process.env.SCANPAD_CORPUS ? [process.env.SCANPAD_CORPUS] : [])),
  },
  {
    name: "sizes",
    summary: "the size budgets",
    lane: "tests",
    needs: ["start", "packages"],
    run: () => node("scripts/check-sizes.mjs"),
  },
  {
    name: "schemas",
    summary: "the tests' table of ONNX's schemas is up to date",
    lane: "tests",
    needs: ["environments"],
    run: () => node("scripts/write-schemas.mjs", "--check"),
  },
];
