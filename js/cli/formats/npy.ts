// NumPy's .npy format, versions 1 to 3. It is written here because npyjs, the one library that is
// kept up, refuses big-endian data, leaves Fortran order to the caller and cannot write float16.

import type { DataType, Tensor } from "../../core/types.js";
import { bytesOf, countOf, dataType, MAX_RANK } from "../../library.js";
import { Failure } from "../common/errors.js";
import { counted, excerpt, list } from "../common/text.js";
import type { Chunks } from "../common/write-files.js";
import { decodeStrings, encodeStrings } from "./npy-strings.js";

const MAGIC = Buffer.from("\x93NUMPY", "latin1");
const ALIGNMENT = 64;
/** NumPy's own reader stops at this length too. */
const MAX_HEADER_BYTES = 10_000;

/** A dtype is a letter for the kind and a size in bytes. */
const TYPES = new Map<string, DataType>([
  ["b1", "bool"],
  ["i1", "int8"],
  ["i2", "int16"],
  ["i4", "int32"],
  ["i8", "int64"],
  ["u1", "uint8"],
  ["u2", "uint16"],
  ["u4", "uint32"],
  ["u8", "uint64"],
  ["f2", "float16"],
  ["f4", "float32"],
  ["f8", "float64"],
  ["c8", "complex64"],
  ["c16", "complex128"],
]);

interface Dtype {
  readonly type: DataType;
  readonly itemBytes: number;
  /** The size of what byte order applies to: half of a complex number, one character of a string. */
  readonly wordBytes: number;
  readonly isBigEndian: boolean;
}

function parseDtype(descr: string): Dtype {
  const [, order, kind = "", digits = ""] = /^([<>|=]?)([a-zA-Z])(\d*)$/.exec(descr) ?? [];
  if (kind === "O") {
    throw new Failure(
      "it holds pickled Python objects; save an array of numbers, or of strings with astype(str)",
    );
  }
  const size = Number(digits);
  const isBigEndian = order === ">";
  if ((kind === "U" || kind === "S") && size > 0 && Number.isSafeInteger(size)) {
    const wordBytes = kind === "U" ? 4 : 1;
    return { type: "string", itemBytes: size * wordBytes, wordBytes, isBigEndian };
  }
  const type = TYPES.get(kind + digits);
  if (!type) throw new Failure(`the dtype ${excerpt(descr)} matches no ONNX type; convert it with astype()`);
  return { type, itemBytes: size, wordBytes: kind === "c" ? size / 2 : size, isBigEndian };
}

function parseShape(text: string): number[] {
  const parts = text.trim() === "" ? [] : text.trim().replace(/,$/, "").split(",");
  // Python 2 put an L after long integers.
  const dims = parts.map((part) => Number(/^(\d+)L?$/.exec(part.trim())?.[1]));
  if (!dims.every(Number.isSafeInteger))
    throw new Failure(`the shape ${excerpt(text)} is not a list of lengths`);
  if (dims.length > MAX_RANK)
    throw new Failure(`the shape has ${dims.length} axes; the limit is ${MAX_RANK}`);
  return dims;
}

/** The header is the text of a Python dict. */
function parseHeader(text: string) {
  const field = (key: string, form: RegExp) => {
    const value = new RegExp(`['"]${key}['"]\\s*:\\s*${form.source}`).exec(text)?.[1];
    if (value === undefined) throw new Failure(`the header has no valid ${key}: ${excerpt(text)}`);
    return value;
  };
  if (/['"]descr['"]\s*:\s*\[/.test(text))
    throw new Failure("it holds a structured array; save one field of it");
  return {
    dtype: parseDtype(field("descr", /['"]([^'"]*)['"]/)),
    isFortran: field("fortran_order", /(True|False)/) === "True",
    dims: parseShape(field("shape", /\(([^)]*)\)/)),
  };
}

function splitFile(file: Buffer): { header: string; body: Buffer } {
  if (!file.subarray(0, MAGIC.length).equals(MAGIC)) {
    throw new Failure(`this is not a .npy file: it starts with ${excerpt(file.toString("latin1", 0, 41))}`);
  }
  if (file.length < 12) throw new Failure("the file ends inside its header");
  const version = file.readUInt8(6);
  if (version < 1 || version > 3) throw new Failure(`it is of .npy version ${version}; 1 to 3 can be read`);
  const [start, length] = version === 1 ? [10, file.readUInt16LE(8)] : [12, file.readUInt32LE(8)];
  if (start + length > file.length) throw new Failure("the file ends inside its header");
  if (length > MAX_HEADER_BYTES) {
    throw new Failure(`the header has ${length} bytes; the limit is ${MAX_HEADER_BYTES}`);
  }
  return { header: file.toString("latin1", start, start + length), body: file.subarray(start + length) };
}

/** Copies column-major items into row-major order. */
function fromFortranOrder(
  source: Uint8Array,
  target: Uint8Array,
  dims: readonly number[],
  itemBytes: number,
) {
  const axes = dims
    .map((length, axis) => ({ length, index: 0, stride: itemBytes * countOf(dims.slice(0, axis)) }))
    .filter(({ length }) => length > 1)
    .reverse();
  let from = 0;
  for (let to = 0; to < target.length; to += itemBytes) {
    for (let byte = 0; byte < itemBytes; byte++) target[to + byte] = source[from + byte] as number;
    for (const axis of axes) {
      from += axis.stride;
      if (++axis.index < axis.length) break;
      from -= axis.stride * axis.length;
      axis.index = 0;
    }
  }
}

function swapBytes(bytes: Buffer, wordBytes: number): void {
  if (wordBytes === 2) bytes.swap16();
  if (wordBytes === 4) bytes.swap32();
  if (wordBytes === 8) bytes.swap64();
}

export function decodeNpy(file: Uint8Array): Tensor {
  const { header, body } = splitFile(Buffer.from(file.buffer, file.byteOffset, file.length));
  const { dtype, isFortran, dims } = parseHeader(header);
  const { type, itemBytes, wordBytes } = dtype;
  const size = countOf(dims) * itemBytes;
  if (size !== body.length) {
    const cause = size > body.length ? "is cut short" : "holds more than one array, or is damaged";
    throw new Failure(
      `the file ${cause}: ${type} ${list(dims)} takes ${counted(size, "byte")}, not ${body.length}`,
    );
  }

  const buffer = new ArrayBuffer(size);
  const bytes = Buffer.from(buffer);
  if (isFortran) fromFortranOrder(body, bytes, dims, itemBytes);
  else bytes.set(body);
  if (dtype.isBigEndian) swapBytes(bytes, wordBytes);

  const Elements = dataType(type).array;
  if (!Elements) return { type: "string", data: decodeStrings(bytes, itemBytes, wordBytes), dims };
  // NumPy takes any byte but zero for true.
  if (type === "bool") for (let index = 0; index < size; index++) bytes[index] = bytes[index] ? 1 : 0;
  return { type, data: new Elements(buffer), dims } as Tensor;
}

function encodeHeader(descr: string, dims: readonly number[]): Buffer {
  const shape = dims.length === 1 ? `${dims[0]},` : dims.join(", ");
  const dict = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${shape}), }`;
  const start = Buffer.concat([MAGIC, Uint8Array.of(1, 0, 0, 0)]);
  const length = Math.ceil((start.length + dict.length + 1) / ALIGNMENT) * ALIGNMENT - start.length;
  start.writeUInt16LE(length, 8);
  return Buffer.concat([start, Buffer.from(`${dict.padEnd(length - 1)}\n`)]);
}

export function encodeNpy(tensor: Tensor): Chunks {
  if (tensor.type === "string") {
    const { width, bytes } = encodeStrings(tensor.data);
    return [encodeHeader(`<U${width}`, tensor.dims), bytes];
  }
  const [code] = [...TYPES].find(([, type]) => type === tensor.type) ?? [];
  if (!code) throw new Failure(`NumPy has no ${tensor.type} type; use --format pb or --format json`);
  const order = tensor.data.BYTES_PER_ELEMENT === 1 ? "|" : "<";
  return [encodeHeader(order + code, tensor.dims), bytesOf(tensor.data)];
}
