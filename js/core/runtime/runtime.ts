// Instantiates the wasm modules, and calls into them.
import { type BaseExports, baseModule } from "../../wasm/base.js";
import { decode, type Embedded, type ProgramExports, type Status } from "../../wasm/embedded.js";
import { CODES, type HostCallback } from "../../wasm/generated/abi.js";
import { isSideModule, startSideModule } from "../../wasm/side-module.js";
import { type ErrorCode, ScanpadError } from "../errors/error.js";
import { adoptMemory, noteGrowth, views } from "../storage/memory.js";
import type { CallContext } from "./call-context.js";
import { BREAK_EVEN_ROW_BYTES } from "./copies.js";
import { checkSimd, startError } from "./host-faults.js";

type Functions<Name extends string = string> = Record<Name, (...parameters: number[]) => unknown>;

/** The call in progress, which the functions of HOST serve. No code of the caller's runs during a call. */
let current: CallContext;
/** The JSON that the latest call answered with. */
let reply = "";

/** TextDecoder is not used because an AudioWorklet lacks it. */
function readAscii(address: number, length: number): string {
  const MAX_ARGUMENTS = 8192;
  const ascii = views().bytes.subarray(address, address + length);
  let text = "";
  for (let at = 0; at < length; at += MAX_ARGUMENTS)
    text += Reflect.apply(String.fromCharCode, undefined, ascii.subarray(at, at + MAX_ARGUMENTS));
  return text;
}

/** The real value of `step`. Offsets and steps arrive as signed 32-bit integers, which wrap from 2 GiB on. */
function unwrappedStep(offset: number, step: number, count: number): number {
  return count === 1 ? 0 : ((offset + step) >>> 0) - (offset >>> 0);
}

/** The functions that the wasm calls back. bindings/host_imports.h has the contract of each. */
export const HOST: Functions<HostCallback> = {
  hostCopy(to, toAt, from, fromAt, bytes, count, toStep, fromStep, rows, toRowStep, fromRowStep) {
    current.arrays.copy(to, toAt >>> 0, from, fromAt >>> 0, {
      bytes: bytes >>> 0,
      count: count >>> 0,
      toStep: unwrappedStep(toAt, toStep, count),
      fromStep: unwrappedStep(fromAt, fromStep, count),
      rows: rows >>> 0,
      toRowStep: unwrappedStep(toAt, toRowStep, rows),
      fromRowStep: unwrappedStep(fromAt, fromRowStep, rows),
    });
  },
  hostBreakEvenRowBytes: () => BREAK_EVEN_ROW_BYTES,
  hostOpen: (index, finished) => current.open(index, finished >>> 0),
  hostFeed: (index) => current.feed(index),
  hostReply(address, length) {
    reply = readAscii(address >>> 0, length);
  },
  hostGrew: noteGrowth,
  hostOutOfMemory() {
    throw new ScanpadError("out-of-memory", "the WebAssembly memory is full");
  },
};

/** The exports of scanpad.wasm, if `init` was given it. They stand for those of every module. */
let precompiled: WebAssembly.Exports | undefined;
/** The functions that Embind's glue gives the engine. scanpad.wasm looks them up when it calls them. */
let glue: Functions = {};
/** For each instance that has a stack of its own, the function that resets it after an exception. */
const resets: (() => void)[] = [];

/** Runs the start-up functions of a program. Those of the engine are run by its glue. */
function startProgram(exports: WebAssembly.Exports): WebAssembly.Exports {
  const program = exports as unknown as ProgramExports;
  program._initialize?.();
  const top = program.emscripten_stack_get_current();
  resets.push(() => {
    program._emscripten_stack_restore(top);
    program.recover();
  });
  return exports;
}

function start({ text, needs }: Embedded, imports: Functions): WebAssembly.Exports {
  const env = Object.assign({}, HOST, ...needs.map((needed) => link(needed)), imports);
  try {
    const module = new WebAssembly.Module(decode(text));
    if (isSideModule(module)) return startSideModule(module, env, base());
    return startProgram(new WebAssembly.Instance(module, { env }).exports);
  } catch (cause) {
    throw startError(cause);
  }
}

/** A module's exports. The first call instantiates it, after the modules that it needs. */
export function link<Exports>(embedded: Embedded<Exports>): Exports {
  return embedded.exports ?? linkWith(embedded, {});
}

/** Instantiates a module with more `imports` than those of HOST and of the modules that it needs. */
function linkWith<Exports>(embedded: Embedded<Exports>, imports: Functions): Exports {
  if (embedded === baseModule) checkSimd();
  const exports = precompiled ?? start(embedded, imports);
  if (embedded === baseModule) adoptMemory(exports as unknown as BaseExports);
  embedded.exports = exports as Exports;
  return embedded.exports;
}

/** `link` for the engine, which also imports from Embind's glue. */
export function linkWithGlue<Exports>(embedded: Embedded<Exports>, imports: Functions): Exports {
  glue = imports;
  return linkWith(embedded, imports);
}

export function base(): BaseExports {
  return link(baseModule);
}

/** Uses scanpad.wasm in place of the embedded modules, unless one of those has started. */
export function startPrecompiled(module: WebAssembly.Module): void {
  if (baseModule.exports) return;
  // `scanpad/onnx`, which has the glue, may be imported later or never.
  const env: Functions = {};
  for (const { name } of WebAssembly.Module.imports(module))
    env[name] = (HOST as Functions)[name] ?? ((...parameters) => glue[name]?.(...parameters));
  checkSimd();
  precompiled = startProgram(new WebAssembly.Instance(module, { env }).exports);
  base();
}

/** Parses the JSON that the latest call answered with. */
export function takeReply<Reply>(): Reply {
  const json = reply;
  reply = "";
  return JSON.parse(json);
}

export function errorOf(status: Status, message: string): ScanpadError {
  return new ScanpadError(CODES[status] as ErrorCode, message);
}

/** Makes `context` answer the wasm while `enter` calls it, and throws if that fails. */
export function perform(context: CallContext, enter: () => Status): void {
  const idle = current;
  let status: Status;
  current = context;
  try {
    status = enter();
  } catch (error) {
    for (const reset of resets) reset();
    throw error;
  } finally {
    current = idle;
  }
  if (status === 0) return;
  const message = takeReply<string>();
  throw context.failure ?? errorOf(status, message);
}
