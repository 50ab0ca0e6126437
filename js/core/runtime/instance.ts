// What users may do with the wasm instance itself.

import { invalid, ScanpadError, within } from "../errors/error.js";
import { show } from "../errors/show.js";
import { checkOptions } from "../tensor/arguments.js";
import { refusesMainThread, startError } from "./host-faults.js";
import { base, startPrecompiled } from "./runtime.js";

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
    startPrecompiled(module as WebAssembly.Module);
  } catch (error) {
    if (refusesMainThread(error)) throw within("init", startError(error));
    const known =
      error instanceof ScanpadError ? error : invalid(`module is not this version's scanpad.wasm (${error})`);
    throw within("init", known);
  }
}

/**
 * The size of the wasm memory, which never shrinks, and how much of it is allocated.
 * @example
 * const { heapBytes, usedBytes } = memoryUsage();
 */
export function memoryUsage(): { heapBytes: number; usedBytes: number } {
  const { memory, usedBytes } = base();
  return { heapBytes: memory.buffer.byteLength, usedBytes: usedBytes() >>> 0 };
}
