// The calls in the table "Coming from another library" of docs/recipes.md, against the other library's results.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as scanpad from "scanpad";
import { root } from "../../scripts/lib/process.mjs";

const GIVEN = {
  ...scanpad,
  x: { data: Int32Array.of(3, 1, 2, 4), dims: [2, 2] },
  xs: [[1, 2], [3]],
  picture: { data: Uint8Array.of(3, 1, 2, 4), width: 2, height: 2, channels: 1 },
  pads: [
    [1, 0],
    [0, 1],
  ],
  left: 1,
  right: 0,
  top: 0,
  bottom: 2,
};

const NINES = "9 9 9 9 9 9 9 9 9";
const BORDERED = `${NINES} / 9 9 9 3 1 9 9 9 9 / 9 9 9 2 4 9 9 9 9 / ${NINES} / ${NINES}`;
const [ODD, EVEN] = ["4 2 4 2 4 2 4 2 4", "1 3 1 3 1 3 1 3 1"];

/** By the first call in the table's left column: its result for GIVEN, with "/" between rows. */
const RESULTS = {
  "np.cumsum(x)": "3 4 6 10",
  "np.cumsum(x, axis=1, dtype=np.int64)": "3 4 / 2 6",
  "np.cumulative_sum(x, axis=1, include_initial=True)": "0 3 4 / 0 2 6",
  "np.nancumsum(x, axis=0)": "3 1 / 5 5",
  "np.maximum.accumulate(x)": "3 1 / 3 4",
  "np.fmax.accumulate(x)": "3 1 / 3 4",
  "np.pad(x, ((1, 2), (3, 4)), constant_values=9)": BORDERED,
  'np.pad(x, 1, mode="symmetric")': "3 3 1 1 / 3 3 1 1 / 2 2 4 4 / 2 2 4 4",
  "torch.cumsum(x, dim=-1)": "3 4 / 2 6",
  "x.flip(1).cumsum(1).flip(1)": "4 1 / 6 4",
  "F.pad(x, (left, right, top, bottom))": "0 3 1 / 0 2 4 / 0 0 0 / 0 0 0",
  "pad_sequence(xs, batch_first=True, padding_value=9)": "1 2 / 3 9",
  "cv2.copyMakeBorder(x, 1, 2, 3, 4, cv2.BORDER_REFLECT_101)": [ODD, EVEN, ODD, EVEN, ODD].join(" / "),
  "tf.cumsum(x, 0, true, true)": "2 4 / 0 0",
  "tf.pad(x, [[1, 2], [3, 4]], 9)": BORDERED,
  'tf.mirrorPad(x, pads, "reflect")': "2 4 2 / 3 1 3 / 2 4 2",
};

function rowsOf({ data, dims }) {
  const width = dims[1] ?? dims[0];
  const row = (_, i) => data.slice(i * width, (i + 1) * width).join(" ");
  return Array.from({ length: data.length / width }, row).join(" / ");
}

test("each call in the table for porting gives the other library's result", () => {
  const page = readFileSync(join(root, "docs", "recipes.md"), "utf8");
  const rows = [...page.matchAll(/^\| `(.+?)`[^|]*\| `(\w+\(.+?\))`/gm)];
  const run = (call) => new Function(...Object.keys(GIVEN), `return ${call};`)(...Object.values(GIVEN));
  assert.deepEqual(Object.fromEntries(rows.map(([, there, here]) => [there, rowsOf(run(here))])), RESULTS);
});
