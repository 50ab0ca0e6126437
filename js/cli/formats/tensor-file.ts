// Tensor files of every format, told apart by extension.
import { extname } from "node:path";
import type { Tensor } from "../../core/types.js";
import { describeUndecodable, type WrongFileKind } from "../../library.js";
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

/** The wrong files that cannot be a damaged tensor file, whose decoder would give the better message. */
const NEVER_TENSORS: readonly WrongFileKind[] = ["empty", "lfs", "html", "zip"];

export function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

/** As `readFile`, for a file that should hold tensors. */
export function readDataFile<T>(path: string, decode: (bytes: Uint8Array) => T): T {
  return readFile(path, (bytes) => {
    try {
      return decode(bytes);
    } catch (error) {
      const description = describeUndecodable(bytes, NEVER_TENSORS);
      throw description ? new Failure(`the file is ${description}`) : error;
    }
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
