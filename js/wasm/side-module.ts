// Places an Emscripten side module in the memory and function table of `base`. The format is in
// https://github.com/WebAssembly/tool-conventions/blob/main/DynamicLinking.md
import type { BaseExports } from "./base.js";

/** Reads the LEB128 numbers at the start of a "dylink.0" section, whose first subsection is MEM_INFO. */
function readMemoryInfo(section: ArrayBuffer): { bytes: number; alignment: number; functions: number } {
  const numbers: number[] = [];
  let [value, shift] = [0, 0];
  for (const byte of new Uint8Array(section)) {
    value |= (byte & 127) << shift;
    shift += 7;
    if (byte > 127) continue;
    numbers.push(value);
    [value, shift] = [0, 0];
  }
  const [_type, _length, bytes = 0, alignmentBits = 0, functions = 0] = numbers;
  return { bytes, alignment: 1 << alignmentBits, functions };
}

const dylinkSections = (module: WebAssembly.Module) => WebAssembly.Module.customSections(module, "dylink.0");

export const isSideModule = (module: WebAssembly.Module): boolean => dylinkSections(module).length > 0;

/**
 * Reserves room for the module's variables and function pointers, and instantiates it there. `imports` has
 * the exports of the modules that it needs.
 */
export function startSideModule(
  module: WebAssembly.Module,
  imports: WebAssembly.ModuleImports,
  base: BaseExports,
): WebAssembly.Exports {
  const { bytes, alignment, functions } = readMemoryInfo(dylinkSections(module)[0] as ArrayBuffer);
  const start = base.reserveStatic(bytes, alignment);
  if (start === 0) throw new Error("`reserveStatic` in bindings/base.cc needs a larger area");
  const env = {
    ...imports,
    __memory_base: start,
    __table_base: base.__indirect_function_table.grow(functions),
  };
  const { exports } = new WebAssembly.Instance(module, { env });
  for (const name of ["__wasm_apply_data_relocs", "__wasm_call_ctors"])
    (exports[name] as (() => void) | undefined)?.();
  return exports;
}
