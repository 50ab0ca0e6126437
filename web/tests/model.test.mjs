import assert from "node:assert/strict";
import { externalTensor, model, node, tensor, value } from "../../tests/support/onnx.mjs";
import { eventually, inEachBrowser, saveFiles } from "./page.mjs";

const AXIS = tensor("axis", "int64", [], [0]);

function summing({ x = "x", name, initializers = [], nodes = [] } = {}) {
  return model({
    inputs: [value(x, "float32", ["n"])],
    initializers: [AXIS, ...initializers],
    nodes: [...nodes, node("CumSum", [nodes.length > 0 ? "t" : x, "axis"], ["y"], {}, { name })],
    outputs: [value("y")],
  });
}

/** Opens the view, and adds to the visitor what these tests need. */
async function enter(visitor) {
  const { open, page, idle, texts, press } = visitor;
  await open("model");
  await idle();
  return {
    ...visitor,
    example: (label) => press(label).then(idle),
    outputs: () => visitor.rows("#outputs"),
    boxes: (pane, kind) => texts(`${pane} [data-kind${kind ? `=${kind}` : ""}] text:not(.detail)`),
    /** Waits for a message that matches. */
    says: (selector, pattern) => eventually(async () => pattern.test(await visitor.text(selector)), true),
    pick: (index) => page.click(`[name=part][value="${index}"]`).then(idle),
  };
}

inEachBrowser("the model view", (it) => {
  it("opens on sixteen nodes that fold into one Pad", async (visitor) => {
    const { boxes, texts, outputs, page } = await enter(visitor);
    assert.deepEqual(await texts(".panes h3"), ["In the file 16 nodes", "After folding 1 node"]);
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
      assert.deepEqual(shown.slice(0, expected.length), expected, label);
    }
  });

  it("runs typed and generated inputs, and explains wrong ones", async (visitor) => {
    const { example, type, outputs, says, text } = await enter(visitor);
    await example("Sequence offsets");
    await type("#feed-0-values", "10, 20, 30");
    await eventually(outputs, ["0 10 30 60"]);
    await type("#feed-0-values", "1.5");
    await says("#feed-0-values-error", /1\.5/);
    await type("#feed-0-values", "");
    await type("#feed-0-dims", "3");
    await eventually(outputs, ["0 1 3 6"]);
    await type("#feed-0-dims", "2, 2");
    await says("#run-error", /lengths/);
    await type("#feed-0-dims", "1000");
    await eventually(() => text("#outputs .hint"), "Showing its first [24].");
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
      async () => (await boxes("#after", "foreign")).filter((label) => label === "Conv").length,
      3,
    );
    assert.deepEqual(await boxes("#after", "folded"), []);
  });

  it("feeds pads that a network computes with other operators", async (visitor) => {
    const { example, texts, type, outputs } = await enter(visitor);
    await example("Swin network");
    assert.match((await texts("#feeds legend"))[1], /\(the pads\)/);
    await type("#feed-0-values", "1 2");
    await type("#feed-1-values", "0 0 0 1 0 0 1 0");
    await eventually(outputs, ["0 1 2", "0 0 0"]);
  });

  it("takes external data with its model or after it", async (visitor) => {
    const { drop, says, outputs, upload } = await enter(visitor);
    const weights = externalTensor("w", "float32", [1], { location: "weights/m.onnx.data" });
    const bytes = summing({ initializers: [weights], nodes: [node("Mul", ["x", "w"], ["t"])] });
    const data = (factor) => new Uint8Array(Float32Array.of(factor).buffer);
    await drop({ "m.onnx": bytes });
    await says("#missing-data", /weights\/m\.onnx\.data/);
    await drop({ "m.onnx.data": data(2) });
    await eventually(outputs, ["2 6 12 20 30"]);
    await upload("#model-files", saveFiles(visitor.t, { "m.onnx.data": data(10), "m.onnx": bytes }));
    await eventually(outputs, ["10 30 60 100 150"]);
  });

  it("keeps its model when a file is not one", async (visitor) => {
    const { drop, says, text } = await enter(visitor);
    await drop({ "page.onnx": Buffer.from("<!DOCTYPE html><html><body>404</body></html>") });
    await says("#model-error", /HTML/);
    await drop({ "a.onnx": summing(), "b.onnx": summing() });
    await says("#model-error", /one at a time/);
    assert.equal(await text("#overview h2"), "pad2d_reflect_ts13.onnx");
  });

  it("shows names from the file as text", async (visitor) => {
    const { drop, outputs, page, text, boxes } = await enter(visitor);
    await drop({ "<img src=x>.onnx": summing({ x: "__proto__", name: "<img src=x>" }) });
    await eventually(outputs, ["1 3 6 10 15"]);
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
    assert.equal(await text("#before h3"), "In the file 2,001 nodes, the first 400 drawn");
  });

  it("opens a 200 MB file with no reading or wasm on the page's thread", async (visitor) => {
    await visitor.page.evaluateOnNewDocument(() => {
      window.WebAssembly = undefined;
      window.FileReader = undefined;
      for (const method of ["arrayBuffer", "bytes", "stream", "text"]) delete Blob.prototype[method];
    });
    const { upload, outputs, text } = await enter(visitor);
    const weights = tensor("w", "float32", [50_000_000, 1], new Float32Array(50_000_000));
    const bytes = summing({ initializers: [weights], nodes: [node("MatMul", ["x", "w"], ["t"])] });
    await upload("#model-files", saveFiles(visitor.t, { "large.onnx": bytes }));
    await eventually(() => text("#facts"), "200.0 MB · 2 nodes · opset 21");
    await eventually(async () => (await outputs())[0], "1 2 3 4 5");
    assert.equal((await outputs()).length, 1);
  });
});
