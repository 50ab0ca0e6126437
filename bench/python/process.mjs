// @ts-check
// The one Python process of a run, in the environment that toolchain/pictures.txt pins.
import { spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { root } from "../../scripts/lib/process.mjs";
import { ensureEnvironment } from "../../scripts/lib/toolchain.mjs";

export const NO_PYTHON =
  "The table against Python is left out, because micromamba, which installs it, is not on PATH.";

/** Installs Python and its libraries if need be, and gives the program. */
export const ensurePython = () => join(ensureEnvironment("pictures"), "bin", "python");

function start() {
  // Ultralytics would otherwise write its settings into the user's own.
  const settings = join(root, "build", "ultralytics");
  mkdirSync(settings, { recursive: true });
  const env = {
    ...process.env,
    OMP_NUM_THREADS: "1",
    HF_HUB_OFFLINE: "1",
    YOLO_OFFLINE: "true",
    YOLO_VERBOSE: "false",
    YOLO_CONFIG_DIR: settings,
  };
  const script = join(root, "bench", "python", "worker.py");
  const child = spawn(ensurePython(), [script], { env, stdio: ["pipe", "pipe", "inherit"] });
  // If Python has ended, askPython reports the missing reply.
  child.stdin.on("error", () => {});
  return { child, replies: createInterface({ input: child.stdout })[Symbol.asyncIterator]() };
}

/** @type {ReturnType<typeof start> | undefined} */
let python;

/**
 * Calls a function of worker.py. Await each call before making the next.
 * @param {"prepare" | "result" | "milliseconds"} name
 * @param {object} args
 */
export async function askPython(name, args) {
  python ??= start();
  python.child.stdin.write(`${JSON.stringify([name, args])}\n`);
  const line = await python.replies.next();
  if (line.done) throw new Error("Python ended without a reply");
  const { value, error } = JSON.parse(line.value);
  if (error) throw new Error(`Python raised ${error}`);
  return value;
}

export function stopPython() {
  python?.child.stdin.end();
  python = undefined;
}
