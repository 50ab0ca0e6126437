// The C++ builds: those of CMakePresets.json with the pinned toolchain, and a plain one with the system's.
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { root, run } from "./process.mjs";
import { ensureCompilers, ensureEnvironment } from "./toolchain.mjs";

/** @typedef {"sanitize" | "lint" | "wasm"} Preset */

/**
 * Configures build/PRESET if that has not been done, and gives that folder.
 * @param {Preset} preset
 */
export function configure(preset) {
  const { prefix, env } = ensureCompilers();
  const folder = join(root, "build", preset);
  if (!existsSync(join(folder, "build.ninja"))) {
    const args = ["--preset", preset, `-DCMAKE_PREFIX_PATH=${prefix}`];
    if (preset === "wasm") run("emcmake", ["cmake", ...args], { env });
    else run("cmake", args, { env });
  }
  return folder;
}

/**
 * @param {Preset} preset
 * @param {string[]} targets
 */
export function build(preset, targets) {
  const folder = configure(preset);
  run("cmake", ["--build", folder, "--target", ...targets], { env: ensureCompilers().env });
  return folder;
}

/** Builds the wasm modules, and gives the folder that is to be js/wasm/generated. */
export function buildWasm() {
  return join(build("wasm", ["generated"]), "generated");
}

/** Builds and tests with the system's CMake, compiler and GoogleTest. Debian's Highway is too old. */
export function testPlainBuild() {
  const parallel = ["--parallel", String(availableParallelism())];
  run("cmake", [
    "-S",
    ".",
    "-B",
    "build/plain",
    `-DCMAKE_PREFIX_PATH=${ensureEnvironment("highway-oldest")}`,
  ]);
  run("cmake", ["--build", "build/plain", ...parallel]);
  run("ctest", ["--test-dir", "build/plain", ...parallel, "--output-on-failure", "--no-tests=error"]);
}
