// Writing protobuf messages.
import { allocating, bytesOf } from "../../core/storage/arrays.js";

/** An integer is a varint, a Float32Array of one element a fixed32, and text or bytes are length-delimited. */
export type FieldValue = number | bigint | string | Uint8Array | Float32Array;
/** A list repeats the field. */
export type Field = readonly [number: number, value: FieldValue | readonly FieldValue[]];

export function concat(parts: readonly ArrayLike<number>[]): Uint8Array<ArrayBuffer> {
  const size = parts.reduce((sum, part) => sum + part.length, 0);
  const bytes = allocating(size, () => new Uint8Array(size));
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

function varint(integer: number | bigint): number[] {
  if (typeof integer === "number" && integer >= 0 && integer < 128) return [integer];
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(integer));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return [...bytes, Number(rest)];
}

const NOT_ASCII = /[\u0080-\uffff]/;
const LONE_SURROGATE = /[\ud800-\udfff]/u;
/** U+FFFD, percent-encoded. As a literal, it would make engines store the whole bundle as UTF-16. */
const REPLACEMENT_CHARACTER = "%EF%BF%BD";

/** Encodes text without TextEncoder, which an AudioWorklet lacks. */
function utf8(text: string): Uint8Array {
  const bytes = NOT_ASCII.test(text)
    ? unescape(text.split(LONE_SURROGATE).map(encodeURIComponent).join(REPLACEMENT_CHARACTER))
    : text;
  const codes = new Uint8Array(bytes.length);
  for (let i = 0; i < codes.length; i++) codes[i] = bytes.charCodeAt(i);
  return codes;
}

function encodeField(number: number, value: FieldValue): ArrayLike<number>[] {
  if (typeof value === "number" || typeof value === "bigint") return [varint(number * 8), varint(value)];
  if (value instanceof Float32Array) return [varint(number * 8 + 5), bytesOf(value)];
  const bytes = typeof value === "string" ? utf8(value) : value;
  return [varint(number * 8 + 2), varint(bytes.length), bytes];
}

export function message(...fields: Field[]): Uint8Array<ArrayBuffer> {
  return concat(
    fields.flatMap(([number, values]) => [values].flat().flatMap((value) => encodeField(number, value))),
  );
}
