// Recognises the kinds of value that can hold a file, and reads bytes from buffers and views.

import { invalid } from "../../core/errors/error.js";
import { show } from "../../core/errors/show.js";
import { isResident } from "../../core/storage/allocations.js";
import { bytesOf } from "../../core/storage/arrays.js";

/** The name of a value's built-in class, which unlike `instanceof` works across realms. */
function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** Whether `value` is of one of the host's classes. Before 2024-09-26, workerd's objects had no class names. */
export function isInstance(value: unknown, name: "Blob" | "File" | "Request" | "Response" | "URL"): boolean {
  return (
    kindOf(value) === name || (typeof globalThis[name] === "function" && value instanceof globalThis[name])
  );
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
  return isResident(bytes) ? bytes.slice() : bytes;
}
