// @ts-check
// A workload as an ONNX file, the same for scanpad and for onnxruntime.
import { model, node, tensor, value } from "../tests/support/onnx.mjs";

/** @import { Cannot, Job } from "./types.js" */

const INT32 = 6;

/** @param {number} axis */
const axisTensor = (axis) => tensor(`axis${axis}`, "int64", [], [axis]);

/**
 * @param {Job} job
 * @returns {Promise<Uint8Array | Cannot>}
 */
export async function onnxModel({ host, workload: { type, dims, op } }) {
  /** @type {(outputType: string, initializers: Uint8Array[], nodes: Uint8Array[]) => Uint8Array} */
  const build = (outputType, initializers, nodes) =>
    model({ inputs: [value("x", type, dims)], outputs: [value("y", outputType)], initializers, nodes });

  switch (op.kind) {
    case "model":
      return host.readModel(op.file);
    case "scan": {
      const attributes = { reverse: op.reverse ? 1 : 0, exclusive: op.exclusive ? 1 : 0 };
      return build(type, [axisTensor(op.axis)], [node("CumSum", ["x", `axis${op.axis}`], ["y"], attributes)]);
    }
    case "integral":
      // onnxruntime has no uint32 CumSum, and int32 gives the same bits.
      return build("int32", [0, 1].map(axisTensor), [
        node("Cast", ["x"], ["wide"], { to: INT32 }),
        node("CumSum", ["wide", "axis0"], ["columns"]),
        node("CumSum", ["columns", "axis1"], ["y"]),
      ]);
    case "pad": {
      if (op.mode === "symmetric") return { cannot: "not in ONNX" };
      const pads = [...op.pads.map(([before]) => before), ...op.pads.map(([, after]) => after)];
      const operands = [tensor("pads", "int64", [pads.length], pads), tensor("value", type, [], [op.value])];
      return build(type, operands, [node("Pad", ["x", "pads", "value"], ["y"], { mode: op.mode })]);
    }
    default:
      return { cannot: "not in ONNX" };
  }
}
