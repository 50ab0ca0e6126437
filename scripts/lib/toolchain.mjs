// Creates the pinned conda-forge environments of toolchain/ under .toolchain/.
import { existsSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { fail, findProgram, root, run } from "./process.mjs";

export const NO_INSTALLER = `The C++ toolchain is installed with micromamba, mamba or conda, and none is on PATH.
Get micromamba (one file, no root needed), then run this command again:
  https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html`;

const INSTALLERS = ["micromamba", "mamba", "conda"];
const COMPILERS = ["compilers", "binaryen"];
const LINUX_ONLY = " # linux";

/** @param {string} name */
function readPins(name) {
  const pinsBuilds = process.platform === "linux" && process.arch === "x64";
  return readFileSync(join(root, "toolchain", `${name}.txt`), "utf8")
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith("#"))
    .filter((line) => process.platform === "linux" || !line.endsWith(LINUX_ONLY))
    .map((line) => line.replace(LINUX_ONLY, ""))
    .map((pin) => (pinsBuilds ? pin : pin.split("=", 2).join("=")));
}

/**
 * Whether .toolchain/NAME has the packages that toolchain/NAME.txt pins now.
 * @param {string} name
 */
function isInstalled(name) {
  const stamp = join(root, ".toolchain", name, "pins.txt");
  return existsSync(stamp) && readFileSync(stamp, "utf8") === readPins(name).join("\n");
}

/** Whether `ensureEnvironment` has a program to install with. */
export const hasInstaller = () => findProgram(INSTALLERS) !== undefined;

/** Whether the compilers are installed, or `ensureCompilers` has a way to install them. */
export const canGetCompilers = () => hasInstaller() || COMPILERS.every(isInstalled);

/**
 * The prefix that holds toolchain/NAME.txt, created if it is missing or its pins have changed.
 * @param {string} name
 */
export function ensureEnvironment(name) {
  const prefix = join(root, ".toolchain", name);
  if (isInstalled(name)) return prefix;

  const pins = readPins(name);
  const installer = findProgram(INSTALLERS) ?? fail(NO_INSTALLER);
  console.error(`Installing ${name} into .toolchain/ ...`);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  run(installer, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...pins]);
  writeFileSync(join(prefix, "pins.txt"), pins.join("\n"));
  return prefix;
}

/** Creates every environment but the compilers', and Firefox, which only stands in for a missing browser. */
export function ensureTestEnvironments() {
  const files = readdirSync(join(root, "toolchain")).filter((file) => file.endsWith(".txt"));
  for (const name of files.map((file) => basename(file, ".txt"))) {
    if (![...COMPILERS, "firefox"].includes(name)) ensureEnvironment(name);
  }
}

/** The compilers' prefix, and the environment variables to run them with. */
export function ensureCompilers() {
  // Worktrees can share .toolchain through a link. Emscripten empties its cache when LLVM's path changes.
  const prefix = realpathSync(ensureEnvironment("compilers"));
  const env = {
    ...process.env,
    PATH: `${join(prefix, "bin")}${delimiter}${process.env.PATH}`,
    EM_BINARYEN_ROOT: ensureEnvironment("binaryen"),
    EM_LLVM_ROOT: join(prefix, "bin"),
    EM_NODE_JS: join(prefix, "bin", "node"),
  };
  return { prefix, env };
}
