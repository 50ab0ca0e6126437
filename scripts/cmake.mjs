// The two C++ builds, under build/.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./process.mjs";
import { ensureCompilers } from "./toolchain.mjs";

/**
 * Configures build/NAME if that has not been done, and gives that folder.
 * @param {"wasm" | "native"} name
 */
export function configure(name) {
  const { prefix, env } = ensureCompilers();
  const folder = join(root, "build", name);
  if (!existsSync(join(folder, "build.ninja"))) {
    const args = ["-S", root, "-B", folder, "-G", "Ninja", `-DTOOLCHAIN_PREFIX=${prefix}`];
    if (name === "wasm") run("emcmake", ["cmake", ...args], { env });
    else run("cmake", [...args, "-DCMAKE_CXX_COMPILER=clang++"], { env });
  }
  return folder;
}

/**
 * @param {"wasm" | "native"} name
 * @param {string[]} targets
 */
export function build(name, targets) {
  const folder = configure(name);
  run("cmake", ["--build", folder, "--target", ...targets], { env: ensureCompilers().env });
  return folder;
}

/** Builds the wasm modules, and gives the folder that is to be js/wasm/generated. */
export function buildWasm() {
  return join(build("wasm", ["generated"]), "generated");
}
