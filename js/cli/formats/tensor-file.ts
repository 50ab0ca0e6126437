// Tensor files of every format, told apart by extension.
import { extname } from "node:path";
import { decodeTensor, encodeTensor } from "../../onnx.js";
import type { Tensor } from "../../types.js";
import { Failure } from "../errors.js";
import { type Chunks, readFile } from "../files.js";
import { type Declared, decodeJson } from "./json-reader.js";
import { encodeJson } from "./json-writer.js";
import { decodeNpy, encodeNpy } from "./npy.js";

export interface Format {
  decode(bytes: Uint8Array, declared: Declared): Tensor;
  encode(tensor: Tensor, name: string): Chunks;
}

const pb: Format = {
  decode(bytes) {
    const { type, data, dims } = decodeTensor(bytes);
    return { type, data, dims } as Tensor;
  },
  encode: (tensor, name) => [encodeTensor(tensor, { name })],
};

const json: Format = {
  decode: decodeJson,
  *encode(tensor) {
    yield* encodeJson(tensor);
    yield "\n";
  },
};

export const FORMATS: ReadonlyMap<string, Format> = new Map([
  ["npy", { decode: decodeNpy, encode: encodeNpy }],
  ["pb", pb],
  ["json", json],
]);

/** What a failed download leaves in a file's place. No valid file of any format starts like these. */
const STAND_INS = [
  { start: /^$/, cause: "the file is empty" },
  {
    start: /^version https:\/\/git-lfs/,
    cause: 'this is a Git LFS pointer; fetch the file with "git lfs pull"',
  },
  { start: /^\s*<(?:!doctype|html)/i, cause: "this is an HTML page; download the file itself" },
];

export function readTensorFile(path: string, declared: Declared = {}): Tensor {
  return readFile(path, (bytes) => {
    const format = FORMATS.get(extname(path).slice(1).toLowerCase());
    if (!format) throw new Failure("the name of a tensor file must end in .npy, .pb or .json");
    const head = new TextDecoder().decode(bytes.subarray(0, 64));
    const standIn = STAND_INS.find(({ start }) => start.test(head));
    if (standIn) throw new Failure(standIn.cause);
    return format.decode(bytes, declared);
  });
}
