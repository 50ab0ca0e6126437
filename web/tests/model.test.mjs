import assert from "node:assert/strict";
import { graph, model, node, tensor, value } from "../../tests/support/onnx.mjs";
import { AXIS, enter, summing } from "./model-view.mjs";
import { eventually, inEachBrowser, saveFiles } from "./page.mjs";

/** Pads `x` by one at the end of its last axis. */
function padding(type, dims) {
  const pads = [...Array(2 * dims.length - 1).fill(0), 1];
  return model({
    inputs: [value("x", type, dims)],
    initializers: [tensor("pads", "int64", [pads.length], pads)],
    nodes: [node("Pad", ["x", "pads"], ["y"], { mode: "edge" })],
    outputs: [value("y")],
  });
}

inEachBrowser("the model view", (it) => {
  it("opens on sixteen nodes that fold into one Pad", async (visitor) => {
    const { boxes, texts, outputs, page } = await enter(visitor);
    assert.deepEqual(await texts("#graphs h3"), ["In the file 16 nodes", "After folding 1 node"]);
    assert.equal((await boxes("#before", "folded")).length, 15);
    assert.deepEqual(await boxes("#after"), ["x", "Pad", "output"]);
    assert.deepEqual((await texts(".config")).sort(), ["mode: reflect", "pads: [0, 0, 1, 3, 0, 0, 2, 2]"]);
    assert.deepEqual((await outputs()).slice(0, 2), ["9 8 7 6 7 8 9 10 9 8", "4 3 2 1 2 3 4 5 4 3"]);

    assert.equal((await page.$$("#before .edge")).length, 17);
    const rectangles = await page.$$eval("#before rect", (all) =>
      all.map((rect) => rect.getBoundingClientRect().toJSON()),
    );
    const overlap = (a, b) =>
      a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert.ok(rectangles.every((a) => a.width > 15 && !rectangles.some((b) => overlap(a, b))));
  });

  it("runs every bundled model", async (visitor) => {
    const { example, texts, outputs } = await enter(visitor);
    const firstRows = {
      "Sequence offsets": ["0 5 8 16 18"],
      "Position ids": ["2 3 4 5 6 1 1", "2 3 4 5 6 7 8"],
      "Top-p mask": ["0.5 0.25 0.125 0.0625 0", "false false false false true"],
      "Integral image": ["0 0 0 0 0 0", "0 1 3 6 10 15", "0 7 16 27 40 46"],
    };
    const labels = await texts(".chip");
    assert.ok(Object.keys(firstRows).every((label) => labels.includes(label)));
    for (const label of labels) {
      await example(label);
      assert.deepEqual(await texts(".error:not(:empty)"), [], label);
      const [shown, expected = []] = [await outputs(), firstRows[label]];
      assert.ok(shown.length > 0, label);
      const [input] = await texts("#before [data-kind=tensor] text");
      assert.ok(
        (await visitor.text("#about")).includes(label === "Swin network" ? "pixel_values" : `. ${input} `),
        label,
      );
      assert.deepEqual(shown.slice(0, expected.length), expected, label);
    }
  });

  it("runs typed and generated inputs, and explains wrong ones", async (visitor) => {
    const { example, type, outputs, says } = await enter(visitor);
    await example("Sequence offsets");
    await type("#feed-0-values", "10, 20, 30");
    await eventually(outputs, ["0 10 30 60"]);
    await type("#feed-0-values", "1.5");
    await says("#feed-0-values-error", /^lengths\[0\] is 1\.5, which int32 cannot/);
    await type("#feed-0-values", "");
    await type("#feed-0-dims", "3");
    await eventually(outputs, ["0 1 3 6"]);
    await type("#feed-0-dims", "2, 2");
    await says("#run-error", /lengths/);
    await visitor.set("#feed-0-dims", "99999, 99999");
    await says("#feed-0-dims-error", /generates up to/);
  });

  it("runs the node that is picked from a network", async (visitor) => {
    const { example, text, texts, pick, type, outputs, boxes, page } = await enter(visitor);
    await example("Style network");
    assert.match(await text("#unsupported"), /Conv/);
    assert.deepEqual(
      await texts(".choice b span"),
      [0, 4, 8].map((layer) => `/layers/layers.${layer}/Pad`),
    );
    await pick(1);
    assert.deepEqual(await texts("#feeds legend b"), ["/layers/layers.3/Relu_output_0"]);
    await type("#feed-0-values", "1 2\n3 4");
    await eventually(outputs, ["4 3 4 3", "2 1 2 1", "4 3 4 3", "2 1 2 1"]);
    await page.click("#whole-network");
    await eventually(
      async () => (await boxes("#after", "unsupported")).filter((label) => label === "Conv").length,
      3,
    );
    assert.deepEqual(await boxes("#after", "folded"), []);
  });

  it("gives a node the operands that it has in its network", async (visitor) => {
    const { example, text, texts, type, idle, rows, says } = await enter(visitor);
    const shapes = () => texts("#outcome .tensor-heading span");
    await example("Swin network");
    assert.deepEqual(await shapes(), ["float32 [1, 3, 4, 8]", "int64 [8]", "float32 [1, 4, 4, 8]"]);
    assert.deepEqual([(await rows("#fed")).at(-1), await text("#caveats")], ["0 0 0 0 0 1 0 0", ""]);
    assert.match(await text("#fed .origin"), /^Stand-in values.*The network's own pads/);
    await type("#network-shape-0", "1, 3, 10, 4");
    await idle();
    assert.deepEqual(await shapes(), ["float32 [1, 5, 2, 8]", "int64 [8]", "float32 [1, 8, 4, 8]"]);
    await type("#feed-0-dims", "1, 1, 1, 8");
    await says("#caveats", /is \[1, 5, 2, 8\] in the network.*not for \[1, 1, 1, 8\]/);
  });

  it("says that an operand is a placeholder until it is typed", async (visitor) => {
    const { openModel, text, type, outputs } = await enter(visitor);
    const bytes = model({
      inputs: [value("x", "float32", [2]), value("n", "int64", [2])],
      nodes: [node("BitwiseNot", ["n"], ["pads"]), node("Pad", ["x", "pads"], ["y"])],
      outputs: [value("y")],
    });
    await openModel("m.onnx", bytes);
    assert.match(
      await text("#caveats"),
      /pads operand is a placeholder, so this is not the model's own result/,
    );
    await type("#feed-1-values", "2 0");
    await eventually(outputs, ["0 0 1 2"]);
    assert.equal(await text("#caveats"), "");
  });

  it("lays out typed values in the input's shape, and keeps strings as typed", async (visitor) => {
    const { openModel, type, outputs, text, paste, automaticShape } = await enter(visitor);
    for (const dims of [
      [2, 3],
      ["n", 3],
      [2, "n"],
    ]) {
      await openModel(`${dims.join("-")}.onnx`, padding("int32", dims));
      await type("#feed-0-values", "6 5 4 3 2 1");
      await eventually(outputs, ["6 5 4 4", "3 2 1 1"]);
      if (!dims.includes("n")) assert.equal(await automaticShape(0), "automatic: 2, 3");
    }
    await type("#feed-0-dims", "2, 3");
    await paste("#feed-0-values", "1, 2, 3, 4, 5, 6");
    await eventually(outputs, ["1 2 3 3", "4 5 6 6"]);
    assert.equal(await text("#feed-0-dims"), "2, 3");
    await paste("#feed-0-values", "1\t2\n3\t4");
    await eventually(outputs, ["1 2 2", "3 4 4"]);
    assert.deepEqual([await text("#feed-0-dims"), await automaticShape(0)], ["", "automatic: 2, 2"]);

    await openModel("strings.onnx", padding("string", ["n"]));
    await type("#feed-0-values", '007 1.50 "a,b" TRUE');
    await eventually(outputs, ["007 1.50 a,b TRUE TRUE"]);
  });

  it("shows no dims in Shape after an error, and reads a table as it is set up", async (visitor) => {
    const { example, paste, page, says, outputs, text, automaticShape } = await enter(visitor);
    await example("Sequence offsets");
    assert.equal(await automaticShape(0), "automatic: 4");
    await paste("#feed-0-values", "tokens\n1.200\n950");
    await says("#feed-0-values-error", /"tokens" in row 1, column 1/);
    assert.deepEqual([await text("#feed-0-dims"), await automaticShape(0)], ["", "automatic"]);
    await page.click("#feed-0-table-row-1");
    await says("#feed-0-values-error", /decimal mark/);
    await page.select("#feed-0-table-decimal", "comma");
    await eventually(outputs, ["0 1200 2150"]);
    assert.equal(await automaticShape(0), "automatic: 2");
  });

  it("shows no old result after an error, and forgets a table's ticks with the table", async (visitor) => {
    const { example, paste, page, type, says, outputs, text } = await enter(visitor);
    await example("Sequence offsets");
    await paste("#feed-0-values", "2024\n5\n6");
    await page.click("#feed-0-table-row-1");
    await eventually(outputs, ["0 5 11"]);
    await type("#feed-0-values", "x");
    await says("#feed-0-values-error", /"x"/);
    assert.deepEqual([await outputs(), await page.$("#outcome button")], [[], null]);
    assert.match(await text("#run-time"), /^None until/);
    await type("#feed-0-values", "1\n2");
    await eventually(outputs, ["0 1 3"]);
  });

  it("keeps typed inputs when another node is picked", async (visitor) => {
    const { example, type, pick, outputs, text } = await enter(visitor);
    await example("Sequence offsets");
    await type("#feed-0-values", "10 20");
    await pick(0);
    assert.deepEqual(await outputs(), ["10 30"]);
    await example("Style network");
    await type("#feed-0-dims", "1, 3, 6, 6");
    await pick(1);
    await pick(0);
    assert.equal(await text("#feed-0-dims"), "1, 3, 6, 6");
  });

  it("runs a node inside a branch", async (visitor) => {
    const { openModel, pick, outputs, texts } = await enter(visitor);
    // Both branches use the same names.
    const branch = (attributes) =>
      graph({
        nodes: [node("Neg", ["x"], ["t"]), node("CumSum", ["t", "axis"], ["s"], attributes)],
        outputs: ["s"],
      });
    const bytes = model({
      inputs: [value("x", "float32", [3]), value("c", "bool", [])],
      initializers: [AXIS],
      nodes: [node("If", ["c"], ["y"], { then_branch: branch({}), else_branch: branch({ reverse: 1 }) })],
      outputs: [value("y")],
    });
    await openModel("if.onnx", bytes);
    assert.deepEqual(await texts(".choice span.hint"), ["Inside If", "Inside If"]);
    await pick(1);
    assert.deepEqual(await outputs(), ["6 5 3"]);
  });

  it("runs a node that follows a branch with another operator in it", async (visitor) => {
    const { openModel, outputs, text } = await enter(visitor);
    const branch = (name) =>
      graph({ nodes: [node("Erf", ["x"], [name])], outputs: [value(name, "float32", [3])] });
    const bytes = model({
      inputs: [value("x", "float32", [3]), value("c", "bool", [])],
      initializers: [AXIS],
      nodes: [
        node("If", ["c"], ["t"], { then_branch: branch("a"), else_branch: branch("b") }),
        node("CumSum", ["t", "axis"], ["y"]),
      ],
      outputs: [value("y")],
    });
    await openModel("after-if.onnx", bytes);
    assert.deepEqual(await outputs(), ["1 3 6"]);
    assert.match(await text("#fed .origin"), /^Stand-in/);
  });

  it("shows names from the file as text", async (visitor) => {
    const { drop, outputs, page, text, boxes } = await enter(visitor);
    await drop({ "<img src=x>.onnx": summing({ x: "__proto__", name: "<img src=x>" }) });
    await eventually(outputs, ["1 3 6 10 15"]);
    await visitor.idle();
    assert.equal(await text(".choice b span"), "<img src=x>");
    assert.deepEqual(await boxes("#after"), ["__proto__", "CumSum", "y"]);
    assert.equal(await page.$("main img"), null);
  });

  it("draws the start of a long graph", async (visitor) => {
    const { upload, outputs, text } = await enter(visitor);
    const name = (i) => (i === 0 ? "x" : i === 2000 ? "t" : `t${i}`);
    const nodes = Array.from({ length: 2000 }, (_, i) => node("Neg", [name(i)], [name(i + 1)]));
    await upload("#model-files", saveFiles(visitor.t, { "long.onnx": summing({ nodes }) }));
    await eventually(outputs, ["1 3 6 10 15"]);
    await eventually(() => text("#before h3"), "In the file 2,001 nodes, the first 400 drawn");
  });
});
