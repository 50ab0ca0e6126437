// Tensor files of every format, told apart by extension.
import { extname } from "node:path";
import { decodeTensor, encodeTensor } from "../../onnx.js";
import type { Tensor } from "../../types.js";
import { Failure } from "../errors.js";
import { type Chunks, readFile } from "../files.js";
import { decodeJson } from "./json-reader.js";
import { encodeJson } from "./json-writer.js";
import { decodeNpy, encodeNpy } from "./npy.js";

export interface Format {
  decode(bytes: Uint8Array): Tensor;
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

/** What people pass by mistake, or a failed download leaves. No valid file of any format starts like these. */
const STAND_INS = [
  { start: /^$/, cause: "the file is empty" },
  {
    start: /^version https:\/\/git-lfs/,
    cause: 'this is a Git LFS pointer; fetch the file with "git lfs pull"',
  },
  { start: /^\s*<(?:!doctype|!--|html)/i, cause: "this is an HTML page; download the file itself" },
  {
    start: /^PK\p{Cc}/u,
    cause: "this is a zip archive, as numpy.savez and torch.save write; use numpy.save",
  },
];

export function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

/** As `readFile`, for a file that should hold tensors. */
export function readDataFile<T>(path: string, decode: (bytes: Uint8Array) => T): T {
  return readFile(path, (bytes) => {
    const head = new TextDecoder().decode(bytes.subarray(0, 64));
    const standIn = STAND_INS.find(({ start }) => start.test(head));
    if (standIn) throw new Failure(standIn.cause);
    return decode(bytes);
  });
}

export function readTensorFile(path: string): Tensor {
  return readDataFile(path, (bytes) => {
    const format = FORMATS.get(extensionOf(path));
    if (!format) throw new Failure("the name of a tensor file must end in .npy, .pb or .json");
    return format.decode(bytes);
  });
}
