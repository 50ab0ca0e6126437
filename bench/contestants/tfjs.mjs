// @ts-check
// TensorFlow.js on its wasm backend. A call uploads the array, runs the operator and reads the result back.

/** @import { Cannot, Contestant, Operation, Tfjs } from "../types.js" */
/** @typedef {InstanceType<Tfjs["Tensor"]>} Tensor */

/**
 * @param {Tfjs} tf
 * @param {Operation} op
 * @returns {((x: Tensor) => Tensor) | Cannot}
 */
function operator(tf, op) {
  if (op.kind === "integral") return (x) => tf.cumsum(tf.cumsum(x, 0), 1);
  if (op.kind === "scan") return (x) => tf.cumsum(x, op.axis, op.exclusive, op.reverse);
  if (op.kind !== "pad") return { cannot: "no such call" };
  const { pads, mode, value } = op;
  if (pads.flat().some((amount) => amount < 0)) return { cannot: "no crop" };
  if (mode === "edge" || mode === "wrap") return { cannot: `no ${mode}` };
  return mode === "constant" ? (x) => tf.pad(x, pads, value) : (x) => tf.mirrorPad(x, pads, mode);
}

/** @type {Contestant} */
export async function tfjs({ host, workload: { type, dims, op }, input }) {
  const tf = await host.tfjs();
  if (
    !(await tf.setBackend("wasm")) ||
    tf.getBackend() !== "wasm" ||
    !tf.env().get("WASM_HAS_SIMD_SUPPORT")
  ) {
    throw new Error("tfjs is not on its SIMD wasm backend");
  }
  const apply = operator(tf, op);
  if ("cannot" in apply) return apply;
  const dtype = op.kind === "integral" ? "int32" : type;
  if (dtype !== "float32" && dtype !== "int32") return { cannot: `no ${type}` };
  const values = /** @type {Float32Array | Int32Array | Uint8Array} */ (input);
  return {
    run() {
      const y = tf.tidy(() => apply(tf.tensor(values, dims, dtype)));
      const data = y.dataSync();
      y.dispose();
      return { data, dims: y.shape };
    },
  };
}
