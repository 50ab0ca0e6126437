// Files going into the model view, and coming out.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeTensor, inspectModel, parseModel } from "../../dist/onnx.js";
import { rewriteModel } from "../../dist/rewrite.js";
import { root } from "../../scripts/lib/process.mjs";
import { externalTensor, model, node, tensor, value } from "../../tests/support/onnx.mjs";
import { AXIS, enter, summing } from "./model-view.mjs";
import { eventually, inEachBrowser, saveFiles } from "./page.mjs";

const bundled = (folder, name = "model.onnx") => readFileSync(join(root, "web/public/models", folder, name));
const TEXT_NETWORK = "causal_text_conv_external_dynamo";
const factor = (value) => new Uint8Array(Float32Array.of(value).buffer);

/** Sums x times the factor in `a.bin` times the one in `b`. */
const SCALED = summing({
  initializers: [
    externalTensor("a", "float32", [1], { location: "weights/a.bin" }),
    externalTensor("b", "float32", [1], { location: "b" }),
  ],
  nodes: [node("Mul", ["x", "a"], ["s"]), node("Mul", ["s", "b"], ["t"])],
});

inEachBrowser("the model view's files", (it) => {
  it("gives a data file to one model only, and keeps showing which is in use", async (visitor) => {
    const { drop, says, pick, idle, texts, openModel, type, text } = await enter(visitor);
    const data = { "model.onnx.data": bundled(TEXT_NETWORK, "model.onnx.data") };
    const shown = async () => [await texts("#outputs .tensor-heading"), await texts(".error:not(:empty)")];
    await openModel("model.onnx", bundled(TEXT_NETWORK));
    assert.equal(await text("#data-files"), "External data: model.onnx.data (not given)");
    await drop(data);
    await says("[data-state=done] #status", /^model\.onnx now takes its data from model\.onnx\.data/);
    assert.match(await text("#data-files"), /kB, not read by this part/);

    // The next export names the same file, which the first has not even read.
    await openModel("next.onnx", bundled(TEXT_NETWORK));
    await type("#feed-0-values", "4 5");
    await pick(1);
    assert.match(await text("#load-error"), /keeps data in model\.onnx\.data/);
    assert.match(await text("#data-files"), /not given/);
    await drop(data);
    await says("#status", /^next\.onnx now takes/);
    await idle();
    assert.deepEqual(await shown(), [["pad float32 [1, 8, 6]"], []]);
    assert.match(await text("#data-files"), /model\.onnx\.data \([\d.]+ kB, in use\)/);
  });

  it("takes data with its model or after it, and a better copy after a bad one", async (visitor) => {
    const { drop, says, outputs, upload, text } = await enter(visitor);
    const firstOutput = async () => (await outputs())[0]?.split(" ")[0];
    await drop({ "a.bin": factor(4), b: factor(5) });
    await says("[data-state=failed] #status", /a\.bin and b.*together with its model, or after it/);
    await drop({ "m.onnx": SCALED });
    await says("#status", /m\.onnx\. .*weights\/a\.bin and b\./);
    await drop({ "a.bin": Buffer.from("version https://git-lfs.github.com/spec/v1\n") });
    await says("#load-error", /a\.bin is a Git LFS pointer.*\n.*data in b\./);
    await drop({ b: Uint8Array.of(1) });
    await says("#load-error", /a\.bin is a Git LFS.*\nb has 1 byte/);
    await drop({ "a.bin": factor(2), b: factor(3) });
    await eventually(firstOutput, "6");
    assert.equal(await text("#load-error"), "");
    await drop({ "a.bin": factor(7) });
    await eventually(firstOutput, "21");

    // Neither the open model nor the next gets the data that came with a broken one.
    await drop({ "broken.onnx": SCALED.slice(0, 40), b: factor(9) });
    await says("#status", /^broken\.onnx could not be opened/);
    await drop({ b: factor(9) });
    await says("[data-state=failed] #status", /^The page left out b, which may belong to broken\.onnx/);
    await visitor.idle();
    assert.equal(await firstOutput(), "21");
    await drop({ "n.onnx": SCALED });
    await says("#status", /n\.onnx\. .*weights\/a\.bin and b\./);
    const files = { b: factor(5), "m.onnx": SCALED, "a.bin": factor(2), "notes.txt": "notes" };
    await upload("#model-files", saveFiles(visitor.t, files));
    await says("#status", /^Opened m\.onnx with (b and a\.bin|a\.bin and b)\. It does not use notes\.txt/);
    await eventually(firstOutput, "10");
  });

  it("says what is wrong with a file that is no model, and that the open model does not use", async (visitor) => {
    const { drop, says, text, example } = await enter(visitor);
    await example("Text network");
    for (const [name, bytes, problem] of [
      ["notes.txt", Buffer.from("Some notes\n"), "plain text"],
      ["weights.bin", [], "empty"],
      ["model.onnx.part", bundled("swin_ts17").subarray(0, 5000), "truncated"],
      // A bundled model keeps its own data.
      ["model.onnx.data", bundled(TEXT_NETWORK, "model.onnx.data"), "together with its model"],
    ]) {
      await drop({ [name]: bytes });
      await says("[data-state=failed] #status", new RegExp(`^${name} could not be opened.*${problem}`, "s"));
    }
    assert.equal(await text("#overview h2"), `${TEXT_NETWORK}.onnx`);
  });

  it("keeps its model when a file is not one, and knows a model by its bytes", async (visitor) => {
    const { drop, says, text, openModel } = await enter(visitor);
    await drop({ "page.onnx": Buffer.from("<!DOCTYPE html><html><body>404</body></html>") });
    await says("#status", /^page\.onnx .*HTML/);
    await drop({ "a.onnx": summing(), "b.onnx": summing() });
    await says("#status", /a\.onnx and b\.onnx.*one at a time/);
    assert.equal(await text("#overview h2"), "pad2d_reflect_ts13.onnx");
    await openModel("download", summing());
  });

  it("opens a 200 MB file with no reading or wasm on the page's thread", async (visitor) => {
    await visitor.page.evaluateOnNewDocument(() => {
      window.WebAssembly = undefined;
      window.FileReader = undefined;
      for (const method of ["arrayBuffer", "bytes", "stream", "text"]) delete Blob.prototype[method];
    });
    const { upload, outputs, text, statuses } = await enter(visitor);
    const weights = tensor("w", "float32", [10_000_000, 5], new Float32Array(50_000_000));
    const bytes = summing({ initializers: [weights], nodes: [node("MatMul", ["x", "w"], ["t"])] });
    const said = await statuses();
    await upload("#model-files", saveFiles(visitor.t, { "large.onnx": bytes }));
    await eventually(said, ["Reading large.onnx…", "Opened large.onnx."]);
    assert.equal(await text("#facts"), "200.0 MB · 2 nodes · opset 21");
    await eventually(outputs, ["1 3 6 10 15"]);
  });

  it("shows any part of a large output, and saves all of it", async (visitor) => {
    const { example, set, idle, outputs, text, saved } = await enter(visitor);
    await example("Integral image");
    await set("#feed-0-dims", "1, 20, 30");
    await set("#feed-0-values", `[${Array(20).fill(`[${Array(30).fill(1)}]`)}]`);
    await idle();
    assert.equal(await text("#outputs .range"), "Showing [0:1, 0:12, 0:24]");
    await set("#outputs label:first-child input", 9);
    await set("#outputs label:last-child input", 999);
    await eventually(() => text("#outputs .range"), "Showing [0:1, 9:21, 7:31]");
    const rows = Array.from({ length: 21 }, (_, y) => Array.from({ length: 31 }, (_, x) => x * y));
    assert.deepEqual(
      await outputs(),
      rows.slice(9).map((row) => row.slice(7).join(" ")),
    );

    const csv = await saved("[data-format=csv]");
    assert.deepEqual([csv.name, `${csv.bytes}`], ["output.csv", `${rows.join("\n")}\n`]);
    const { dims, data } = decodeTensor((await saved("[data-format=pb]")).bytes);
    assert.deepEqual([dims, [...data]], [[1, 21, 31], rows.flat()]);
  });

  it("shows the progress of a large CSV, and saves it although another model is opened", async (visitor) => {
    const { openModel, example, set, idle, page, text, texts } = await enter(visitor);
    const length = 300_000;
    await openModel("sum.onnx", summing());
    await set("#feed-0-dims", length);
    await idle();
    await page.evaluate(() => {
      window.steps = [];
      URL.createObjectURL = (file) => {
        window.file = file;
        return "#";
      };
      HTMLAnchorElement.prototype.click = () => {};
      // Holds the request back until the next model is on show, so that a fast machine cannot finish first.
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (request) {
        if (request.method === "save") window.release = () => postMessage.call(this, request);
        else postMessage.call(this, request);
      };
      document.querySelector("[data-format=csv]").click();
      const bar = document.querySelector(".status progress");
      new MutationObserver(() => window.steps.push(bar.value)).observe(bar, { attributes: true });
    });
    await example("Letterbox");
    assert.ok(await visitor.isInView(".status:has(progress)"));
    await page.evaluate(() => window.release());
    await eventually(() => page.evaluate(() => window.file?.name), "y.csv");
    const [steps, cells] = await page.evaluate(async () => [
      window.steps,
      (await window.file.text()).split(",").length,
    ]);
    assert.equal(cells, length);
    assert.ok(steps.length > 1 && steps[0] < 0.5 && steps.at(-1) === 1, `${steps}`);
    assert.deepEqual(
      [await text("#overview h2"), await texts(".status progress")],
      ["letterbox_square_ts13.onnx", []],
    );
  });

  it("saves strings so that a spreadsheet shows them as text", async (visitor) => {
    const { openModel, set, idle, saved } = await enter(visitor);
    const nodes = [node("Identity", ["x"], ["y"])];
    await openModel(
      "same.onnx",
      model({ inputs: [value("x", "string", ["n"])], nodes, outputs: [value("y")] }),
    );
    await set("#feed-0-values", `=1+2 'a "b", c'`);
    await idle();
    assert.equal(`${(await saved("[data-format=csv]")).bytes}`, `"'=1+2","a ""b"", c"\n`);
  });

  it("offers the data file that a rewritten model needs, and never one that was replaced", async (visitor) => {
    const { drop, says, example, page, idle, saved, text } = await enter(visitor);
    await page.click("#start-rewrite").then(idle);
    assert.equal(await text("#needs-data"), "");
    await example("Text network");
    await page.click("#without-edge").then(idle);
    const { name, bytes } = await saved("#needs-data button");
    assert.deepEqual([name, bytes], ["model.onnx.data", bundled(TEXT_NETWORK, name)]);

    await drop({ "mine.onnx": bundled(TEXT_NETWORK), [name]: bytes });
    await says("#status", /^Opened mine/).then(idle);
    await page.click("#without-edge").then(idle);
    const other = Buffer.from(bytes).fill(0, bytes.length - 4);
    await drop({ [name]: other });
    await says("#status", /now takes/).then(idle);
    assert.deepEqual((await saved("#needs-data button")).bytes, other);
  });

  it("rewrites for each back end just as the library does", async (visitor) => {
    const { openModel, page, idle, saved, texts } = await enter(visitor);
    const bytes = model({
      inputs: [value("x", "float32", [1, 2, 4, 5])],
      initializers: [tensor("pads", "int64", [8], [0, 0, 1, 2, 0, 0, 2, 1])],
      nodes: [node("Pad", ["x", "pads"], ["y"], { mode: "wrap" })],
      outputs: [value("y", "float32")],
    });
    await openModel("wrap.onnx", bytes);
    assert.deepEqual(await texts("#target label"), ["Any", "WebGPU", "OpenCV 4", "TensorRT", "CoreML"]);
    for (const target of ["webgpu", "opencv", "coreml"]) {
      await page.click(`#target [value=${target}]`).then(idle);
      const written = (await saved("#download")).bytes;
      assert.deepEqual(written, Buffer.from(rewriteModel(bytes, { target }).bytes), target);
      assert.ok(!("Pad" in inspectModel(written).operators), target);
    }

    await page.click("#target [value=tensorrt]").then(idle);
    assert.match(await visitor.text("#unchanged"), /^Nothing was changed.*Only Pads, scans and flips/);
    assert.deepEqual(await texts("#rewrite button:enabled, #rewrite h3"), ["Rewrite"]);
  });

  it("rewrites a model that has a flip and no Pad", async (visitor) => {
    const { openModel, page, idle, saved } = await enter(visitor);
    const operands = { starts: -1, ends: -100, axes: 0, steps: -1 };
    const bytes = model({
      inputs: [value("x", "float32", [3])],
      initializers: Object.entries(operands).map(([name, item]) => tensor(name, "int64", [1], [item])),
      nodes: [node("Slice", ["x", ...Object.keys(operands)], ["y"])],
      outputs: [value("y", "float32")],
    });
    await openModel("flip.onnx", bytes);
    await page.click("#target [value=webgpu]").then(idle);
    assert.deepEqual(Object.keys(inspectModel((await saved("#download")).bytes).operators), ["Gather"]);
  });

  it("has a field for each Shape that a refusal asks for", async (visitor) => {
    const { openModel, page, idle, says, set, texts } = await enter(visitor);
    const bytes = model({
      inputs: [value("x", "float32", [4])],
      initializers: [AXIS],
      nodes: [node("Mystery", ["x"], ['t "1"']), node("CumSum", ['t "1"', "axis"], ["y"])],
      outputs: [value("y")],
    });
    await openModel("unknown.onnx", bytes);
    await page.click("#without-CumSum").then(idle);
    await says("#rewrite-error", /give Shape for/);
    assert.deepEqual(await texts("#rewrite .shapes label"), ['Shape of t "1"']);
    await set("#rewrite-shape-0", "4");
    await says("#changes", /^Changed: 1 node/);
  });

  it("lists the Pads that are still computed, with the Shape that resolves them", async (visitor) => {
    const { example, page, idle, set, text, says } = await enter(visitor);
    await example("Swin network");
    await page.click("#start-rewrite").then(idle);
    assert.match(await text("#remaining"), /^Still computed at run time: [1-9].*Pad.*Shape.*pixel_values/);
    assert.doesNotMatch(await text("#remaining"), /inputDims|--shape/);
    await set("#rewrite-shape-0", "1, 3, 6, 8");
    await says("#remaining", /^Still computed at run time: 0 nodes$/);
  });

  it("reads pads from a model's data file to rewrite it, and again from its replacement", async (visitor) => {
    const { drop, page, says, idle, saved } = await enter(visitor);
    const bytes = model({
      inputs: [value("x", "float32", [3])],
      initializers: [externalTensor("pads", "int64", [2], { location: "data/pads.bin" })],
      nodes: [node("Pad", ["x", "pads"], ["y"], { mode: "wrap" })],
      outputs: [value("y", "float32")],
    });
    await drop({ "m.onnx": bytes, "pads.bin": new Uint8Array(BigInt64Array.of(1n, 2n).buffer) });
    await says("#status", /^Opened m\.onnx with pads\.bin/);
    await idle();
    await page.click("#without-wrap").then(idle);
    const padded = async () => [
      ...parseModel((await saved("#download")).bytes).run({ x: Float32Array.of(1, 2, 3) }).y.data,
    ];
    assert.deepEqual(await padded(), [3, 1, 2, 3, 1, 2]);
    await drop({ "pads.bin": new Uint8Array(BigInt64Array.of(0n, 1n).buffer) });
    await says("#status", /now takes/).then(idle);
    assert.deepEqual(await padded(), [1, 2, 3, 1]);
  });

  it("rewrites a model without what is ticked, to one that gives the same", async (visitor) => {
    const { example, page, idle, saved, text, type, says } = await enter(visitor);
    const assertRewritten = async (folder, gone, feeds) => {
      await idle();
      const { name, bytes } = await saved("#download");
      assert.equal(name, `${folder}.rewritten.onnx`);
      assert.ok(gone in inspectModel(bundled(folder)).operators && !(gone in inspectModel(bytes).operators));
      assert.deepEqual(parseModel(bytes).run(feeds), parseModel(bundled(folder)).run(feeds));
    };
    const x = { data: Float32Array.from({ length: 40 }, (_, i) => i), dims: [1, 2, 4, 5] };
    await page.click("#start-rewrite");
    await assertRewritten("pad2d_reflect_ts13", "ConstantOfShape", { x });
    await type("#rewrite-shape-0", "1, 2, 4, 5");
    await page.click("#without-reflect");
    await assertRewritten("pad2d_reflect_ts13", "Pad", { x });
    assert.match(await text("#changes"), /\/Pad: \w/);

    await example("Sequence offsets");
    await page.click("#without-CumSum");
    await says("#rewrite-error", /\/CumSum/);
    assert.doesNotMatch(await text("#rewrite-error"), /inputDims|--shape/);
    assert.ok(await page.$eval("#download", ({ disabled }) => disabled));
    await type("#rewrite-shape-0", "5");
    await assertRewritten("cu_seqlens_ts17", "CumSum", { lengths: Int32Array.of(5, 3, 8, 2, 1) });
  });
});
