// @ts-check
// scanpad in Node, and the Python libraries that users port from. Python makes a new result in every call.
import { arrayEntries, inputOf } from "../contestants/arrays.mjs";
import { lengthsOf } from "../contestants/jobs.mjs";
import { assertSame, bytesOf, randomData } from "../data.mjs";
import { paddedDims } from "../loops/pad.mjs";
import { askPython } from "./process.mjs";

/** @import { ArrayWorkload, ContestantName, Data, Entries, Library, PythonPicture, PythonWorkload, Result, Runner } from "../types.js" */

/** Normalising in another order moves a float by far less than this. A pixel that is off by one moves it by 0.004 or more. */
const MAX_NORMALISED_ERROR = 1e-5;

/**
 * @param {ContestantName} contestant
 * @param {Result & { type: string }} input
 * @param {object} op what the contestant's function in worker.py needs to know
 * @param {(result: { data: Uint8Array, dims: number[] }) => void} verify is given the result's bytes
 * @returns {Promise<Runner>}
 */
async function pythonRunner(contestant, { data, type, dims }, op, verify) {
  await askPython("prepare", {
    contestant,
    data: Buffer.from(bytesOf(data)).toString("base64"),
    type,
    dims,
    op,
  });
  const time = (/** @type {number} */ count) => askPython("milliseconds", { contestant, count });
  async function check() {
    const result = await askPython("result", { contestant });
    verify({ data: new Uint8Array(Buffer.from(result.data, "base64")), dims: result.dims });
  }
  return { run: () => time(1), time, check };
}

/** The right answer is the loop's. @type {(workload: ArrayWorkload, library: Library) => Entries} */
function onArrays(workload, library) {
  const { type, dims, op } = workload;
  const { scanpad, loop } = arrayEntries(workload, library, undefined);
  const renewing = arrayEntries({ ...workload, result: "new" }, library, undefined);
  const isBatch = op.kind === "sequences";
  const input = { data: inputOf(workload), type, dims };
  const described = isBatch ? { ...op, lengths: lengthsOf(dims) } : op;
  const expected = {
    data: /** @type {Data} */ (loop().run()),
    dims: op.kind === "pad" ? paddedDims({ ...workload, op }) : dims,
  };

  /** @param {ContestantName} contestant */
  const inPython = (contestant) => () =>
    pythonRunner(contestant, input, described, (result) => assertSame(result, expected));
  return {
    scanpad,
    "scanpad-new": renewing.scanpad,
    pytorch: inPython("pytorch"),
    ...(!isBatch && { numpy: inPython("numpy") }),
  };
}

/** Both sides start from three bytes to a pixel. @type {(workload: PythonPicture, library: Library) => Entries} */
function onPicture({ width, height, side, processor, options: recipe }, { padImage }) {
  const data = /** @type {Uint8Array} */ (randomData("uint8", [height, width, 3]));
  const image = { data, width, height, channels: 3 };
  const planes = /** @type {const} */ ({ layout: "nchw", type: "float32", scale: 1 / 255 });
  const options = { ...recipe, ...planes, size: side };
  const expected = padImage(image, options);

  /** @param {{ out?: Float32Array }} target */
  function scanpadRunner(target) {
    const all = { ...options, ...target };
    const run = () => padImage(image, all);
    function check() {
      target.out?.fill(Number.NaN);
      assertSame(run(), expected);
    }
    return { run, check };
  }

  /** @param {{ data: Uint8Array, dims: number[] }} result */
  function verify(result) {
    if (`${result.dims}` !== `${expected.dims}`)
      throw new Error(`gave dims [${result.dims}], not [${expected.dims}]`);
    const values = new Float32Array(result.data.buffer);
    const index = expected.data.findIndex(
      (value, i) => !(Math.abs(value - Number(values[i])) <= MAX_NORMALISED_ERROR),
    );
    if (index >= 0)
      throw new Error(`gave ${values[index]} at element ${index}, and padImage ${expected.data[index]}`);
  }

  const contestant = processor ? "transformers" : "ultralytics";
  return {
    scanpad: () => scanpadRunner({ out: new Float32Array(expected.data.length) }),
    "scanpad-new": () => scanpadRunner({}),
    [contestant]: () =>
      pythonRunner(
        contestant,
        { data, type: "uint8", dims: [height, width, 3] },
        { side, processor },
        verify,
      ),
  };
}

/** @type {(workload: PythonWorkload, library: Library) => Entries} */
export const pythonEntries = ({ ported }, library) =>
  "op" in ported ? onArrays(ported, library) : onPicture(ported, library);
