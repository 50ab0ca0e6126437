import { invalid, within } from "../core/errors/error.js";
import { show } from "../core/errors/show.js";
import { CallContext } from "../core/runtime/call-context.js";
import { bytesOf } from "../core/storage/arrays.js";
import { countOf } from "../core/storage/elements.js";
import { checkOptions } from "../core/tensor/arguments.js";
import { type Operand, readOperand } from "../core/tensor/operand.js";
import { Target } from "../core/tensor/target.js";
import type { Input, Tensor } from "../core/types.js";
import type { TensorFileJson } from "./descriptions.js";
import { describe } from "./engine.js";
import { readBytes } from "./io/files.js";
import { type Field, message } from "./io/protobuf.js";
import { namingWrongFile } from "./io/wrong-file.js";
import type { Bytes } from "./types.js";

/**
 * Reads a serialized TensorProto, such as a `.pb` file of the ONNX backend tests.
 * @example
 * const { name, type, data, dims } = decodeTensor(await readFile("input_0.pb"));
 */
export function decodeTensor(bytes: Bytes): Tensor & { name: string } {
  try {
    const file = readBytes(bytes, "the tensor");
    const target = new Target(undefined);
    const { name, strings } = namingWrongFile(file, "a TensorProto", () =>
      describe<TensorFileJson>(
        [file],
        (engine, hostFile) => engine.readTensor(hostFile),
        new CallContext([target]),
      ),
    );
    return { name, ...target.tensor({ stringOf: (id) => strings[id] as string }) };
  } catch (error) {
    throw within("decodeTensor", error);
  }
}

export function tensorMessage(
  { storage: { data }, type, dims }: Operand,
  name: string,
): Uint8Array<ArrayBuffer> {
  const fields: Field[] = [
    [1, dims],
    [2, type.code],
  ];
  if (Array.isArray(data)) fields.push([6, data]);
  if (name) fields.push([8, name]);
  if (Array.isArray(data)) return message(...fields);
  const bytes = message(...fields, [9, bytesOf(data)]);
  // raw_data comes last, and the spare bits of its last byte must be zero.
  const usedBits = (countOf(dims) * type.bits) % 8;
  if (usedBits > 0) bytes[bytes.length - 1] = (bytes.at(-1) as number) & ((1 << usedBits) - 1);
  return bytes;
}

/**
 * Writes a tensor as a serialized TensorProto. Its name is the option `name`, or the tensor's own.
 * @example
 * await writeFile("input_0.pb", encodeTensor({ data: Float32Array.of(1, 2), dims: [2] }, { name: "x" }));
 */
export function encodeTensor(
  tensor: Input,
  options?: { readonly name?: string | undefined },
): Uint8Array<ArrayBuffer> {
  try {
    const { name = (tensor as { name?: unknown } | null)?.name ?? "" } = checkOptions(options, ["name"]);
    if (typeof name !== "string") throw invalid(`name is ${show(name)}, and must be a string`);
    return tensorMessage(readOperand(tensor, "the tensor"), name);
  } catch (error) {
    throw within("encodeTensor", error);
  }
}
