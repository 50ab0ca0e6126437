// The one wasm instance, and the way into it.

import instantiate, { type Exports, type Status } from "../wasm/glue.js";
import { unpack } from "../wasm/unpack.js";
import { checkOptions } from "./arguments.js";
import type { Call } from "./call.js";
import { type ErrorCode, invalid, ScanpadError, within } from "./error.js";
import { adoptMemory } from "./memory.js";
import { show } from "./show.js";
import { copy, returnAll } from "./transfer.js";

/** As Code in src/core/status.h, from 1. */
const CODES: readonly ErrorCode[] = ["invalid-argument", "invalid-model", "unsupported", "out-of-memory"];

let instance: Exports | undefined;
let emptyStack = 0;
let aborted = false;
/** No code of the caller's runs during a call, so there is one at a time. */
let current: Call | undefined;

function start(module: object): Exports {
  const exports = instantiate({
    module,
    copy,
    open: (index, finished) => (current as Call).open(index, finished),
    feed: (index) => (current as Call).feed(index),
    onAbort() {
      aborted = true;
    },
    printErr() {},
  });
  emptyStack = exports.stackSave();
  exports.setHashSecret(2 + Math.floor(Math.random() * 2 ** 30));
  adoptMemory(exports);
  return exports;
}

function startEmbedded(): Exports {
  try {
    return start(new WebAssembly.Module(unpack()));
  } catch (cause) {
    if (cause instanceof RangeError)
      throw new ScanpadError("out-of-memory", "there is no room for a WebAssembly memory", { cause });
    const advice = "allow 'wasm-unsafe-eval', or import \"scanpad/scanpad.wasm\" and call init({ module })";
    throw new ScanpadError(
      "unsupported",
      `this host cannot compile WebAssembly with SIMD (${cause}); ${advice}`,
      { cause },
    );
  }
}

export function wasm(): Exports {
  instance ??= startEmbedded();
  return instance;
}

/**
 * Starts scanpad from a module that is already compiled. Only hosts that forbid compiling bytes need
 * this. It does nothing once scanpad has started.
 * @example
 * import module from "scanpad/scanpad.wasm";
 * init({ module });
 */
export function init(options: { readonly module: object }): void {
  try {
    const { module } = checkOptions(options, ["module"]);
    if (Object.prototype.toString.call(module) !== "[object WebAssembly.Module]") {
      throw invalid(`module is ${show(module)}, and must be a WebAssembly.Module of "scanpad/scanpad.wasm"`);
    }
    instance ??= start(module as object);
  } catch (error) {
    const known =
      error instanceof ScanpadError ? error : invalid(`module is not this version's scanpad.wasm (${error})`);
    throw within("init", known);
  }
}

export function errorOf(status: Status, message: string): ScanpadError {
  return new ScanpadError(CODES[status - 1] as ErrorCode, message);
}

/** Makes `call` answer the wasm while `enter` runs, and throws if that fails. */
export function perform(call: Call, enter: (exports: Exports) => Status): void {
  const exports = wasm();
  let status: Status;
  current = call;
  try {
    status = enter(exports);
  } catch (cause) {
    exports.stackRestore(emptyStack);
    exports.recover();
    // The standard containers abort if the memory cannot grow, which the checks before them make rare.
    if (aborted) throw new ScanpadError("out-of-memory", "the WebAssembly memory is full", { cause });
    throw cause;
  } finally {
    current = undefined;
    aborted = false;
    returnAll();
  }
  if (status === 0) return;
  const message = exports.takeText();
  throw call.failure ?? errorOf(status, message);
}

/**
 * The size of the wasm memory, which never shrinks, and how much of it is allocated.
 * @example
 * const { heapBytes, usedBytes } = memoryUsage();
 */
export function memoryUsage(): { heapBytes: number; usedBytes: number } {
  return { heapBytes: wasm().HEAPU8.length, usedBytes: wasm().usedBytes() };
}
