// @ts-check
// Every exported model that has open dims, on grown feeds, against onnxruntime-web. Node only.
import { readdirSync, readFileSync } from "node:fs";
import { parseModel } from "scanpad/onnx";
import { onnxruntimeWeb } from "../../toolchain/peers/index.mjs";
import { timeInterleaved } from "../timing.mjs";
import { growFeeds, SHAPES } from "./feeds.mjs";

/** @import { Pace, Timing } from "../types.js" */

/** @typedef {{ name: string, shape: string, dims: number[], ours?: Timing, peer?: Timing }} ModelRow */
/** @typedef {Record<string, { type: string, dims: readonly number[], data: ArrayLike<unknown> }>} Outputs */

/** onnxruntime adds floats strictly in order, and drifts from a default sum. A `sequential` one drifts with it. */
const TOLERANCES = { absolute: 1e-5, sequential: 1e-4, default: 1e-2 };

const MODEL_NAMES = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".onnx"))
  .map((file) => file.slice(0, -".onnx".length));

/** @param {ArrayLike<unknown>} data a typed array */
function bytesOf(data) {
  const { buffer, byteOffset, byteLength } = /** @type {Uint8Array} */ (data);
  return Buffer.from(buffer, byteOffset, byteLength);
}

/**
 * @param {Outputs} actual
 * @param {Outputs} expected
 * @param {number} relative
 * @param {string} label
 */
function assertAgree(actual, expected, relative, label) {
  for (const [name, { type, dims, data: wanted }] of Object.entries(expected)) {
    const [given, layout] = [actual[name], `${type} [${dims}]`];
    if (!given || `${given.type} [${given.dims}]` !== layout) {
      throw new Error(`${label}: ${name} is ${given?.type} [${given?.dims}], not ${layout}`);
    }
    const { data } = given;
    if (bytesOf(data).equals(bytesOf(wanted))) continue;
    const rounds = type.startsWith("float");
    for (let i = 0; i < wanted.length; i++) {
      if (data[i] === wanted[i]) continue;
      const allowed = TOLERANCES.absolute + relative * Math.abs(Number(wanted[i]));
      if (rounds && Math.abs(Number(data[i]) - Number(wanted[i])) <= allowed) continue;
      throw new Error(`${label}: ${name} has ${data[i]} at element ${i}, not ${wanted[i]}`);
    }
  }
}

/**
 * Checks each model in each shape, and times it unless `pace` is undefined. Throws if a result is wrong.
 * @param {{ pace: Pace | undefined, matches?: (label: string) => boolean, onRow?: (row: ModelRow) => void }} request
 */
export async function measureModels({ pace, matches = () => true, onRow }) {
  const ort = await onnxruntimeWeb();
  /** @type {ModelRow[]} */
  const rows = [];
  for (const name of MODEL_NAMES) {
    const shapes = Object.entries(SHAPES).filter(([shape]) => matches(`${name} ${shape}`));
    if (shapes.length === 0) continue;
    const bytes = readFileSync(new URL(`${name}.onnx`, import.meta.url));
    const [model, inOrder] = [parseModel(bytes), parseModel(bytes, { sequential: true })];
    const session = await ort.InferenceSession.create(bytes);
    for (const [shape, batch] of shapes) {
      const feeds = growFeeds(name, model.inputs, batch);
      const tensors = Object.entries(feeds).map(([input, { type, data, dims }]) => [
        input,
        new ort.Tensor(type, data, dims),
      ]);
      const peerFeeds = Object.fromEntries(tensors);
      const calls = [() => model.run(feeds), () => session.run(peerFeeds)];
      const [ours, peer] = pace ? await timeInterleaved(calls, pace) : [];
      const expected = await session.run(peerFeeds);
      assertAgree(model.run(feeds), expected, TOLERANCES.default, `${name}, ${shape}`);
      assertAgree(inOrder.run(feeds), expected, TOLERANCES.sequential, `${name}, ${shape}, sequential`);
      const dims = Object.values(feeds).at(-1)?.dims ?? [];
      const row = { name, shape, dims, ...(ours && peer && { ours, peer }) };
      rows.push(row);
      onRow?.(row);
    }
    model.dispose();
    inOrder.dispose();
    await session.release();
  }
  return rows;
}
