// NumPy's strings: items of one width, filled up with zeros. Dtype U is UTF-32 and dtype S is bytes.

import { bytesOf } from "../../library.js";
import { Failure } from "../common/errors.js";
import { decodeText } from "../common/files.js";

/** Keeps the strings that are read within the JavaScript heap. */
const MAX_NPY_STRINGS = 2 ** 24;

function decodeUtf32(item: Buffer): string {
  let text = "";
  for (let offset = 0; offset < item.length; offset += 4) {
    const codePoint = item.readUInt32LE(offset);
    if (codePoint > 0x10ffff)
      throw new Failure(`a string holds ${codePoint}, which is not a Unicode character`);
    text += String.fromCodePoint(codePoint);
  }
  return text;
}

/** @param bytes little-endian */
export function decodeStrings(bytes: Buffer, itemBytes: number, characterBytes: number): string[] {
  const length = bytes.length / itemBytes;
  if (length > MAX_NPY_STRINGS)
    throw new Failure(`it holds ${length} strings; the limit is ${MAX_NPY_STRINGS}`);
  const decode = characterBytes === 4 ? decodeUtf32 : decodeText;
  return Array.from({ length }, (_, index) => {
    const item = bytes.subarray(index * itemBytes, (index + 1) * itemBytes);
    const usedBytes = item.findLastIndex((byte) => byte !== 0) + 1;
    return decode(item.subarray(0, Math.ceil(usedBytes / characterBytes) * characterBytes));
  });
}

/** Gives dtype U, `width` characters wide. */
export function encodeStrings(strings: readonly string[]): { width: number; bytes: Uint8Array } {
  if (strings.some((text) => text.endsWith("\0"))) {
    throw new Failure("NumPy would drop the NUL that ends a string; use --format pb or --format json");
  }
  const width = strings.reduce((widest, text) => Math.max(widest, [...text].length), 1);
  const codePoints = new Uint32Array(strings.length * width);
  for (const [index, text] of strings.entries()) {
    codePoints.set(
      Array.from(text, (character) => character.codePointAt(0) ?? 0),
      index * width,
    );
  }
  return { width, bytes: bytesOf(codePoints) };
}
