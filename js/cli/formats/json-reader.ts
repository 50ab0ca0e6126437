// A tensor from JSON: nested arrays, or { "type", "dims", "data" } where those do not say enough.

import type { DataType, Scalar, Tensor } from "../../core/types.js";
import { countOf, dataType, isDataType, MAX_RANK, solveDims, tensorOf } from "../../library.js";
import type { ValueInfo } from "../../onnx/types.js";
import { Failure } from "../common/errors.js";
import { decodeText } from "../common/files.js";
import { counted, excerpt, list } from "../common/text.js";
import { elementReader } from "./json-elements.js";
import { JsonScanner } from "./json-scanner.js";

/** Keeps the values that are read within the JavaScript heap. */
const MAX_JSON_BYTES = 2 ** 26;

/** What the model says about the tensor that is being read. */
export type Declared = Pick<ValueInfo, "type" | "dims">;

export const TENSOR_KEYS = ["type", "dims", "data"];

interface Fields {
  type?: DataType;
  dims?: number[];
  /** The offset of the nested arrays. */
  data: number;
}

/** Calls `onElement` at each element of nested arrays, and gives their dims. */
function readNested(scanner: JsonScanner, onElement: () => void): number[] {
  const dims: number[] = [];
  let rank: number | undefined;
  const read = (depth: number) => {
    const start = scanner.offset;
    if (scanner.token !== "[") {
      rank ??= depth;
      if (depth < rank) throw scanner.unexpected("an array, like the items before it");
      scanner.requireScalar();
      onElement();
      return scanner.advance();
    }
    if (depth === rank) throw scanner.unexpected("a single value, like the items before it");
    if (depth === MAX_RANK) throw scanner.error(`arrays are nested more than ${MAX_RANK} deep`);
    const length = scanner.readItems("[", "]", () => read(depth + 1));
    rank ??= depth + 1;
    dims[depth] ??= length;
    if (length !== dims[depth]) {
      throw scanner.error(
        `this array has ${counted(length, "item")}, but the first at its depth has ${dims[depth]}`,
        start,
      );
    }
  };
  read(0);
  return dims;
}

function readDims(scanner: JsonScanner): number[] {
  const readDim = elementReader(scanner, "uint64");
  const dims: number[] = [];
  scanner.readItems("[", "]", () => {
    const dim = Number(readDim());
    if (!Number.isSafeInteger(dim)) throw scanner.unexpected("a length below 2^53");
    if (dims.push(dim) > MAX_RANK) throw scanner.error(`there are more than ${MAX_RANK} dims`);
    scanner.advance();
  });
  return dims;
}

function readType(scanner: JsonScanner): DataType {
  const name = scanner.string();
  if (!isDataType(name)) throw scanner.unexpected('a type such as "float32" or "int64"');
  scanner.advance();
  return name;
}

/** Records where "data" starts without decoding it, since "type" may come after it. */
function readFields(scanner: JsonScanner): Fields {
  const fields: Partial<Fields> = {};
  scanner.readMembers((key, keyOffset) => {
    if (!TENSOR_KEYS.includes(key)) {
      throw scanner.error(
        `expected "type", "dims" or "data", but found the string ${excerpt(key)}`,
        keyOffset,
      );
    }
    if (key === "type") fields.type = readType(scanner);
    else if (key === "dims") fields.dims = readDims(scanner);
    else {
      fields.data = scanner.offset;
      readNested(scanner, () => {});
    }
  });
  const { data } = fields;
  if (data === undefined) throw new Failure('the object has no "data"');
  return { ...fields, data };
}

/** Gives a flat list the declared dims if only one shape fits: [6] becomes [2, 3] for ["batch", 3]. */
function fitDims(found: number[], declared: Declared["dims"]): number[] {
  if (!declared || found.length > 1 || declared.length === found.length) return found;
  const solved = solveDims(countOf(found), declared);
  return typeof solved === "string" ? found : solved;
}

function checkDims(given: number[], found: number[]): number[] {
  const agree = found.length === 1 ? found[0] === countOf(given) : list(found) === list(given);
  if (!agree) throw new Failure(`"dims" is ${list(given)}, but "data" has the dims ${list(found)}`);
  return given;
}

function readValues(scanner: JsonScanner, type: DataType): { values: Scalar[]; dims: number[] } {
  const { kind, bits } = dataType(type);
  if (kind === "float" && bits < 16) throw new Failure(`${type} cannot be read from JSON; use a .pb file`);
  const values: Scalar[] = [];
  const readElement = elementReader(scanner, type);
  const dims = readNested(scanner, () => values.push(readElement()));
  if (kind === "complex" && values.length > 0 && dims.pop() !== 2) {
    throw new Failure(`each ${type} element must be a pair, [real, imaginary]`);
  }
  return { values, dims };
}

export function openJson(bytes: Uint8Array): JsonScanner {
  if (bytes.length > MAX_JSON_BYTES) {
    throw new Failure(`the limit for JSON is ${MAX_JSON_BYTES / 2 ** 20} MiB; use a .npy or .pb file`);
  }
  const scanner = new JsonScanner(decodeText(bytes));
  if (scanner.token.startsWith("```")) throw scanner.error("this is a Markdown fence, not JSON; remove it");
  return scanner;
}

/** Reads the tensor that starts at the current token, and steps over it. */
export function readJsonTensor(scanner: JsonScanner, declared: Declared): Tensor {
  const fields = scanner.token === "{" ? readFields(scanner) : undefined;
  const type = fields?.type ?? declared.type;
  if (!type) throw new Failure('the model leaves the type open, so write {"type": "float32", "data": [...]}');
  const end = scanner.offset;
  if (fields) scanner.moveTo(fields.data);
  const { values, dims } = readValues(scanner, type);
  if (fields) scanner.moveTo(end);
  return tensorOf(type, values, fields?.dims ? checkDims(fields.dims, dims) : fitDims(dims, declared.dims));
}

/** Reads a text that holds one tensor. */
export function decodeJson(bytes: Uint8Array, declared: Declared): Tensor {
  const scanner = openJson(bytes);
  const tensor = readJsonTensor(scanner, declared);
  scanner.expectEnd();
  return tensor;
}
