// Tensor files of every format, told apart by extension.
import { extname } from "node:path";
import type { Tensor } from "../../core/types.js";
import { decodeTensor, encodeTensor } from "../../onnx.js";
import { Failure } from "../common/errors.js";
import { readFile } from "../common/files.js";
import type { Chunks } from "../common/write-files.js";
import { encodeJson } from "./json-writer.js";
import { decodeNpy, encodeNpy } from "./npy.js";

export type Encoder = (tensor: Tensor, name: string) => Chunks;

function* encodeJsonFile(tensor: Tensor): Chunks {
  yield* encodeJson(tensor);
  yield "\n";
}

export const ENCODERS: ReadonlyMap<string, Encoder> = new Map<string, Encoder>([
  ["npy", encodeNpy],
  ["pb", (tensor, name) => [encodeTensor(tensor, { name })]],
  ["json", encodeJsonFile],
]);

/** What people pass by mistake, or a failed download leaves. No valid file of any format starts like these. */
const WRONG_FILES = [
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
    const wrongFile = WRONG_FILES.find(({ start }) => start.test(head));
    if (wrongFile) throw new Failure(wrongFile.cause);
    return decode(bytes);
  });
}

/** Reads a .npy or .pb file. JSON has no type of its own, so json-feeds.ts reads it for a model. */
export function readTensorFile(path: string): Tensor {
  return readDataFile(path, (bytes) => {
    const extension = extensionOf(path);
    if (extension === "npy") return decodeNpy(bytes);
    if (extension === "pb") return decodeTensor(bytes);
    throw new Failure("the name of a tensor file must end in .npy, .pb or .json");
  });
}
