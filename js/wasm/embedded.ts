// A wasm module as it is embedded in JavaScript, so that no bundler can lose it.

export interface Embedded<Exports = unknown> {
  /** The module's bytes, in the form that `decode` reads. */
  readonly text: string;
  /** The modules whose exports it imports. */
  readonly needs: readonly Embedded[];
  /** Set once it is instantiated. */
  exports?: Exports;
}

/** What an export that can fail returns: 0, or an index into CODES, with the message as the reply. */
export type Status = number;

/** What every module that is not a side module exports. Each has a stack of its own. */
export interface ProgramExports {
  /** Runs the constructors of a program that has no glue. */
  _initialize?(): void;
  /** These two are behind Emscripten's `stackSave` and `stackRestore`. */
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(top: number): void;
  /** Resets the module's state after a JavaScript exception has unwound a call. */
  recover(): void;
}

/**
 * Each character is a digit, with "(" as 0. A byte's code is the byte plus 3, modulo 256, which gives the common
 * SIMD prefix 0xfd a low code. A code below 84 is one digit. Any other is two: 83 plus its top two bits, and then
 * its low six. Unlike base64, this writes equal runs of bytes as equal text, so a server's gzip or brotli
 * compresses it nearly as well as the binary.
 */
export function decode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let size = 0;
  for (let i = 0; i < text.length; i++) {
    const digit = text.charCodeAt(i) - 40;
    const code = digit < 84 ? digit : ((digit - 83) << 6) | (text.charCodeAt(++i) - 40);
    bytes[size++] = code - 3;
  }
  return bytes.subarray(0, size);
}
