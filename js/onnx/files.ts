// Handing a file's bytes to the wasm.
import { bytesOf, classFor } from "../core/arrays.js";
import { Call } from "../core/call.js";
import { dataType } from "../core/data-types.js";
import { perform, wasm } from "../core/engine.js";
import { invalid } from "../core/error.js";
import { OFFSET, views } from "../core/memory.js";
import { show } from "../core/show.js";
import { lend } from "../core/transfer.js";
import type { Exports, Status } from "../wasm/glue.js";

/** The name of a value's built-in class, which holds across realms. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

export function isBytes(value: unknown): value is ArrayBufferLike | ArrayBufferView {
  return (
    ArrayBuffer.isView(value) || kindOf(value) === "ArrayBuffer" || kindOf(value) === "SharedArrayBuffer"
  );
}

export function readBytes(value: unknown, label: string, advice = ""): Uint8Array {
  if (!isBytes(value))
    throw invalid(`${label} is ${show(value)}, and must be a Uint8Array or an ArrayBuffer${advice}`);
  let bytes: Uint8Array;
  try {
    bytes = ArrayBuffer.isView(value) ? bytesOf(value) : new Uint8Array(value);
  } catch {
    throw invalid(`${label} is a buffer that was detached or resized`);
  }
  // A view of the wasm memory would be detached if reading it made the memory grow.
  return bytes.buffer === wasm().HEAPU8.buffer ? bytes.slice() : bytes;
}

/** Not by TextDecoder, which an AudioWorklet lacks. */
function takeAscii(): string {
  const PIECE = 8192;
  const length = wasm().locateText();
  const { bytes, mailbox } = views();
  const text = bytes.subarray(mailbox[OFFSET], (mailbox[OFFSET] as number) + length);
  let result = "";
  for (let at = 0; at < length; at += PIECE)
    result += Reflect.apply(String.fromCharCode, undefined, text.subarray(at, at + PIECE));
  wasm().dropText();
  return result;
}

/** Makes a call that reads `files` as its arrays, and gives the description that it leaves. */
export function describe<Description>(
  files: readonly Uint8Array[],
  enter: (exports: Exports) => Status,
  call = new Call([]),
): Description {
  perform(call, (exports) => {
    for (const file of files) lend(file, classFor(dataType("uint8")));
    return enter(exports);
  });
  return JSON.parse(takeAscii());
}
