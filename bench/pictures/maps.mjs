// @ts-check
// A model's float32 map of a letterboxed frame, brought back to the frame's size in an array that is reused.
import { prepareMapLoop } from "../loops/map.mjs";

/** @import { Entries, Library } from "../types.js" */
/** @typedef {{ name: string, width: number, height: number, cells: number }} MapWorkload */

const INPUT_SIDE = 640;

/** @type {MapWorkload[]} */
export const MAP_WORKLOADS = [540, 720, 1080].map((height) => {
  const width = (height * 16) / 9;
  return { name: `map 160 x 160 to ${width} x ${height}`, width, height, cells: 160 };
});

/** @type {(workload: MapWorkload, library: Library, baseline: Library | undefined) => Entries} */
export function mapEntries(workload, library, baseline) {
  const { width, height, cells } = workload;
  const frame = { data: new Uint8Array(width * height), width, height, channels: 1 };
  const input = library.padImage(frame, { size: INPUT_SIDE, fit: "contain" });
  const map = {
    data: Float32Array.from({ length: cells ** 2 }, (_, i) => Math.sin(i)),
    dims: [cells, cells],
  };
  const loop = prepareMapLoop(workload);
  const expected = new Float32Array(width * height);
  loop(map.data, expected);

  /** @param {(out: Float32Array) => unknown} write */
  const entryOf = (write) => () => {
    const out = new Float32Array(expected.length);
    return {
      run: () => write(out),
      check() {
        write(out.fill(Number.NaN));
        const wrong = out.findIndex((value, i) => !(Math.abs(value - Number(expected[i])) < 1e-6));
        if (wrong >= 0) throw new Error(`element ${wrong} is ${out[wrong]}, and not ${expected[wrong]}`);
      },
    };
  };
  /** @param {Library} build */
  const callOf = ({ toSourceImage }) => entryOf((out) => toSourceImage(input, map, { out }));
  return {
    scanpad: callOf(library),
    loop: entryOf((out) => loop(map.data, out)),
    copy: entryOf((out) => out.set(expected)),
    ...(baseline && { baseline: callOf(baseline) }),
  };
}
