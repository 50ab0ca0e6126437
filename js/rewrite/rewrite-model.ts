// Hands a file and options to the rewriting module. bindings/rewrite.cc is the other side.
import { checkOptions, copyList, readChoice, readDims, readRecord } from "../core/arguments.js";
import { classFor } from "../core/arrays.js";
import { CallContext } from "../core/call-context.js";
import { dataType } from "../core/data-types.js";
import { invalid } from "../core/error.js";
import { link, perform, takeReply } from "../core/runtime.js";
import { show } from "../core/show.js";
import { Target } from "../core/target.js";
import { readBytes } from "../onnx/files.js";
import { message } from "../onnx/protobuf.js";
import type { Bytes } from "../onnx/types.js";
import { rewriteModule } from "../wasm/rewrite.js";
import { FEATURES } from "./features.js";
import type { RewriteOptions, RewriteResult } from "./types.js";

const HASH_SECRET = 2 + Math.floor(Math.random() * 2 ** 30);

function readWithout(names: unknown = []): string[] {
  if (!Array.isArray(names))
    throw invalid(`without is ${show(names)}, and must be a list such as ["reflect"]`);
  const indices = copyList(names, "without").map((name = null, i) =>
    readChoice(name, FEATURES, `without[${i}]`),
  );
  return FEATURES.filter((_, index) => indices.includes(index));
}

/** As a protobuf message, since plain exports take only numbers. */
function encodeOptions(options: RewriteOptions | undefined): Uint8Array {
  const { inputDims, without } = checkOptions(options, ["inputDims", "without"]);
  const fixed = readRecord(inputDims, "inputDims", "x: [1, 3, 224, 224]", readDims);
  return message(
    [1, [...fixed].map(([name, dims]) => message([1, name], [2, dims]))],
    [2, readWithout(without)],
  );
}

/**
 * Makes a copy of a model for a back end that cannot run its Pads or scans as they are. Operands that are
 * known become initializers, and what `without` names is replaced by plain operators. Nothing else changes.
 * @example
 * const { bytes, changes } = rewriteModel(modelBytes, { inputDims: { x: [1, 3, 224, 224] }, without: ["reflect"] });
 */
export function rewriteModel(bytes: Bytes, options?: RewriteOptions): RewriteResult {
  const request = encodeOptions(options);
  const file = readBytes(bytes, "the model");
  const wasm = link(rewriteModule);
  const target = new Target(undefined);
  const context = new CallContext([target]);
  const register = (array: Uint8Array) => context.arrays.add(array, classFor(dataType("uint8")));
  perform(context, () =>
    wasm.rewriteModel(register(file), file.length, register(request), request.length, HASH_SECRET),
  );
  return { bytes: target.array(context) as RewriteResult["bytes"], changes: takeReply() };
}
