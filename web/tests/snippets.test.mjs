// The code that the playground offers is run here, and must give the numbers that it shows.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/process.mjs";
import { valuesOf } from "../../tests/support/elements.mjs";
import { model, node, tensor, value } from "../../tests/support/onnx.mjs";
import { inEachBrowser } from "./page.mjs";

const built = (file) => new URL(`dist/${file}`, pathToFileURL(root)).href;
const { parseModel } = await import(built("onnx.js"));

const STATES = {
  "uneven pads and a crop": { mode: "wrap", pads: "[[1, -1], [0, 5]]" },
  "axes out of order, and a fill": {
    mode: "constant",
    axes: "-1, 0",
    pads: "[[1, 0], [0, 2]]",
    value: "2.5",
  },
  "axes with no fill": { mode: "edge", axes: "1", pads: "2, 1", dtype: "int64" },
  "a float16 fill": { mode: "constant", dtype: "float16", value: "-1.5", pads: "1" },
  "an exclusive reverse sum": { op: "cumsum", exclusive: "1", reverse: "1", sequential: "1" },
  "a product down the columns": { op: "cumprod", dtype: "float64", axis: "0" },
};

const BEYOND_ONNX = {
  "symmetric mode": { mode: "symmetric", pads: "[[-1, 3], [5, 0]]" },
  "a fill for each column": { mode: "constant", axes: "0", value: "1 2 3 4" },
  "an integral image": { op: "cumsum", dtype: "uint8", type: "uint32", axis: "0, 1", includeInitial: "1" },
  "a flat sum from a start": { op: "cumsum", flatten: "1", initial: "10", reverse: "1", includeInitial: "1" },
  "a sum of booleans": { op: "cumsum", x: "true false true", dtype: "bool", type: "int64" },
  "a sum that wraps": { op: "cumsum", x: "200 100 7", dtype: "uint8", type: "uint8" },
  "a product from a start": { op: "cumprod", dtype: "float64", axis: "0", initial: "2", includeInitial: "1" },
  "a start for each row": { op: "cumsum", initial: "10 20 30" },
  "a product over gaps": { op: "cumprod", x: "2 NaN 3", skipNaN: "1" },
  "a running minimum": { op: "cummin", dtype: "int8", reverse: "1" },
  "sums by group": { op: "cumsum", offsets: "0 1 4" },
  "a ragged batch": {
    op: "padSequences",
    x: "1 2 3\n4",
    dtype: "int64",
    multipleOf: "2",
    align: "end",
  },
  "a batch of float16": { op: "padSequences", x: "1.5\n\n2 3", dtype: "float16", value: "-1" },
};

const typeName = (name) => ({ float: "float32", double: "float64" })[name] ?? name;
const list = (text = "") => (text === "" ? [] : text.split(",").map((item) => item.trim()));

/** Builds the model that the text describes, from as much of ONNX's syntax as the page writes. */
function modelFrom(text) {
  const typed = (name) => {
    const [, type, dims] = text.match(new RegExp(`\\((\\w+)\\[([\\d,]*)\\] ${name}\\)`));
    return value(name, typeName(type), list(dims).map(Number));
  };
  const initializers = [...text.matchAll(/(\w+)(?:\[([\d,]*)\])? (\w+) = \{(.*?)\}/g)].map(
    ([, type, dims, name, items]) => tensor(name, typeName(type), list(dims).map(Number), list(items)),
  );
  const nodes = [...text.matchAll(/^ {2}(\w+) = (\w+)(?: <(.*)>)? \((.*)\)$/gm)].map(
    ([, output, op, given, inputs]) => {
      const attributes = list(given).map((pair) => pair.split(" = "));
      return node(
        op,
        list(inputs),
        [output],
        Object.fromEntries(attributes.map(([key, item]) => [key, JSON.parse(item)])),
      );
    },
  );
  const opset = Number(text.match(/"" : (\d+)/)[1]);
  return model({ opset, inputs: [typed("x")], outputs: [typed("y")], initializers, nodes });
}

inEachBrowser("the playground's code", (it) => {
  it("gives the result that is shown, as JavaScript and as ONNX", async ({ open, go, text, texts }) => {
    await open("playground");
    for (const [name, state] of Object.entries({ ...STATES, ...BEYOND_ONNX })) {
      await go("playground", state);
      assert.deepEqual(await texts(".error:not(:empty)"), [], name);
      const shown = [await text("#result .tensor-heading"), (await texts("#result td")).map(Number)];
      const asShown = (y) => [`y ${y.type} [${y.dims.join(", ")}]`, Array.from(valuesOf(y), Number)];

      const source = (await text("#javascript code")).replace('"scanpad"', JSON.stringify(built("index.js")));
      const { x, y } = await import(
        `data:text/javascript,${encodeURIComponent(`${source}\nexport { x, y };`)}`
      );
      assert.deepEqual(asShown(y), shown, `${name}: JavaScript`);
      if (name in BEYOND_ONNX) {
        assert.match(await text("#onnx code"), /^(# ONNX.* has no .*\n?)+$/, name);
        continue;
      }
      assert.deepEqual(
        asShown(parseModel(modelFrom(await text("#onnx code"))).run({ x }).y),
        shown,
        `${name}: ONNX`,
      );
    }
  });

  it("is copied, and so is the link", async ({ open, page, text, press }) => {
    await open("playground", { mode: "edge" });
    await page.evaluate(() => {
      window.copied = [];
      navigator.clipboard.writeText = async (copy) => window.copied.push(copy);
    });
    await page.click("#javascript button");
    await page.click("#onnx button");
    await press("Copy link");
    const expected = [await text("#javascript code"), await text("#onnx code"), page.url()];
    assert.deepEqual(await page.evaluate(() => window.copied), expected);
    assert.match(expected[0], /pad\(x, 2, \{ mode: "edge" \}\)/);
  });
});
