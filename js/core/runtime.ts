// The instances of the wasm modules, and the way into them.
import { type Embedded, unpack } from "../wasm/embedded.js";
import { CODES } from "../wasm/generated/abi.js";
import baseModule, { type Exports as Base } from "../wasm/generated/base.js";
import type { CallContext } from "./call-context.js";
import { BREAK_EVEN_ROW_BYTES } from "./copies.js";
import { type ErrorCode, ScanpadError } from "./error.js";
import { checkSimd, startError } from "./host-faults.js";
import { adoptMemory, noteGrowth, views } from "./memory.js";

/** What a function that can fail returns: 0, or an index into CODES, with the message as the reply. */
export type Status = number;

type Functions = Record<string, (...parameters: number[]) => unknown>;

/** Wasm imports are fixed, so they find their call here. No code of the caller's runs during one. */
let current: CallContext;

/** Offsets and steps arrive as signed 32-bit integers, which wrap from 2 GiB on. */
function trueStep(offset: number, step: number, count: number): number {
  return count === 1 ? 0 : ((offset + step) >>> 0) - (offset >>> 0);
}

/** What the wasm calls back. Each is declared in bindings/, by SCANPAD_IMPORT. */
const HOST: Functions = {
  copy(to, toAt, from, fromAt, bytes, count, toStep, fromStep, rows, toRowStep, fromRowStep) {
    current.arrays.copy(to, toAt >>> 0, from, fromAt >>> 0, {
      bytes: bytes >>> 0,
      count: count >>> 0,
      toStep: trueStep(toAt, toStep, count),
      fromStep: trueStep(fromAt, fromStep, count),
      rows: rows >>> 0,
      toRowStep: trueStep(toAt, toRowStep, rows),
      fromRowStep: trueStep(fromAt, fromRowStep, rows),
    });
  },
  breakEvenRowBytes: () => BREAK_EVEN_ROW_BYTES,
  open: (index, finished) => current.open(index, finished >>> 0),
  feed: (index) => current.feed(index),
  grew: noteGrowth,
  outOfMemory() {
    throw new ScanpadError("out-of-memory", "the WebAssembly memory is full");
  },
};

/** The exports of scanpad.wasm, which is all the modules in one, if `init` was given it. */
let whole: WebAssembly.Exports | undefined;
/** What Emscripten's glue gives the engine. */
let glue: Functions = {};
let emptyStack = 0;

/** Stands for a module's exports. Each call through it passes through JavaScript. */
function linkedOnUse(embedded: Embedded): Functions {
  const get = (_: unknown, name: string): Functions[string] => {
    return (...parameters) => (link(embedded) as Functions)[name]?.(...parameters);
  };
  return new Proxy<Functions>({}, { get });
}

function instantiate(embedded: Embedded): WebAssembly.Exports {
  const imports: WebAssembly.Imports = { host: HOST, env: glue };
  for (const needed of embedded.needs) {
    // A model may have no Pad, or no scan.
    const canWait = embedded.name === "engine" && needed !== baseModule && !whole;
    imports[needed.name] = canWait ? linkedOnUse(needed) : (link(needed) as WebAssembly.Exports);
  }
  if (whole) return whole;
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(unpack(embedded)), imports).exports;
  } catch (cause) {
    throw startError(cause);
  }
}

function start(embedded: Embedded): void {
  if (embedded === baseModule) checkSimd();
  const exports = instantiate(embedded);
  (exports as Functions)[`${embedded.name}Initialize`]?.();
  if (embedded === baseModule) {
    adoptMemory(exports as unknown as Base);
    emptyStack = (exports as unknown as Base).stackPointer.value;
  }
  embedded.exports = exports;
}

/** A module's exports. The first call instantiates it, after those that it needs. */
export function link<Exports>(embedded: Embedded<Exports>): Exports {
  if (!embedded.exports) start(embedded);
  return embedded.exports as Exports;
}

/** `link` for the module that also imports from Emscripten's glue. */
export function linkWithGlue<Exports>(embedded: Embedded<Exports>, imports: Functions): Exports {
  glue = imports;
  return link(embedded);
}

export function base(): Base {
  return link(baseModule);
}

/** Uses scanpad.wasm in place of the embedded modules, unless one of those has started. */
export function startWhole(module: WebAssembly.Module): void {
  if (baseModule.exports) return;
  // The glue may not have been imported yet.
  const env: Functions = {};
  for (const { name } of WebAssembly.Module.imports(module))
    env[name] = (...parameters) => glue[name]?.(...parameters);
  whole = new WebAssembly.Instance(module, { host: HOST, env }).exports;
  try {
    base();
  } catch (error) {
    whole = undefined;
    throw error;
  }
}

/** The JSON that the latest call left. Not by TextDecoder, which an AudioWorklet lacks. */
export function takeReply<Reply>(): Reply {
  const PIECE = 8192;
  const { replyAddress, replyLength, dropReply } = base();
  const start = replyAddress() >>> 0;
  const ascii = views().bytes.subarray(start, start + replyLength());
  let text = "";
  for (let at = 0; at < ascii.length; at += PIECE)
    text += Reflect.apply(String.fromCharCode, undefined, ascii.subarray(at, at + PIECE));
  dropReply();
  return JSON.parse(text);
}

export function errorOf(status: Status, message: string): ScanpadError {
  return new ScanpadError(CODES[status] as ErrorCode, message);
}

/** Makes `context` answer the wasm while `enter` calls it, and throws if that fails. */
export function perform(context: CallContext, enter: () => Status): void {
  const { stackPointer, recover } = base();
  const idle = current;
  let status: Status;
  current = context;
  try {
    status = enter();
  } catch (error) {
    stackPointer.value = emptyStack;
    recover();
    throw error;
  } finally {
    current = idle;
  }
  if (status === 0) return;
  const message = takeReply<string>();
  throw context.failure ?? errorOf(status, message);
}
