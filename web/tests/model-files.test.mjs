// Files going into the model view, and coming out.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeTensor, inspectModel, parseModel } from "../../dist/onnx.js";
import { root } from "../../scripts/process.mjs";
import { externalTensor, node, tensor } from "../../tests/support/onnx.mjs";
import { enter, summing } from "./model-view.mjs";
import { eventually, inEachBrowser, saveFiles } from "./page.mjs";

const bundled = (folder, name = "model.onnx") => readFileSync(join(root, "web/public/models", folder, name));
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
  it("takes data that no node has asked for yet, and keeps the picked node", async (visitor) => {
    const { drop, says, pick, idle, texts, openModel, type, text } = await enter(visitor);
    const folder = "causal_text_conv_external_dynamo";
    const data = { "model.onnx.data": bundled(folder, "model.onnx.data") };
    const shown = async () => [await texts("#outputs .tensor-heading"), await texts(".error:not(:empty)")];
    await openModel("model.onnx", bundled(folder));
    await drop(data);
    await says("[data-state=done] #status", /^Kept model\.onnx\.data/);
    await pick(1);
    assert.deepEqual(await shown(), [["pad float32 [1, 8, 9]"], []]);

    await openModel("model.onnx", bundled(folder));
    await type("#feed-0-values", "4 5");
    await pick(1);
    assert.match(await text("#load-error"), /keeps data in model\.onnx\.data/);
    await drop(data);
    await says("#status", /^Added model\.onnx\.data to model\.onnx/);
    await idle();
    assert.deepEqual(await shown(), [["pad float32 [1, 8, 6]"], []]);
  });

  it("takes files in any order, and a better copy after a bad one", async (visitor) => {
    const { drop, says, outputs, upload, text, example } = await enter(visitor);
    const firstOutput = async () => (await outputs())[0]?.split(" ")[0];
    await drop({ "a.bin": factor(4), b: factor(5) });
    await example("Letterbox");
    await drop({ "first.onnx": SCALED });
    await eventually(firstOutput, "20");

    await drop({ "m.onnx": SCALED });
    await says("#status", /^m\.onnx: .*weights\/a\.bin and b\./);
    await drop({ "a.bin": Buffer.from("version https://git-lfs.github.com/spec/v1\n") });
    await says("#load-error", /a\.bin is a Git LFS pointer.*\n.*data in b\./);
    await drop({ b: Uint8Array.of(1) });
    await says("#load-error", /a\.bin is a Git LFS.*\nb has 1 byte/);
    await drop({ "a.bin": factor(2), b: factor(3) });
    await eventually(firstOutput, "6");
    assert.equal(await text("#load-error"), "");

    // The next model must not get this one's data, although it names the same files.
    await drop({ "n.onnx": SCALED });
    await says("#status", /^n\.onnx: .*weights\/a\.bin and b\./);
    await upload(
      "#model-files",
      saveFiles(visitor.t, { b: factor(5), "m.onnx": SCALED, "a.bin": factor(2) }),
    );
    await eventually(firstOutput, "10");

    await drop({ "a.bin": factor(7) });
    await eventually(firstOutput, "35");
    await drop({ "broken.onnx": SCALED.slice(0, 40), b: factor(3) });
    await says("#status", /^broken\.onnx could not be opened/);
    await drop({ "whole.onnx": SCALED });
    await says("#status", /^Opened whole\.onnx with a\.bin and b\.$/);
    await eventually(firstOutput, "21");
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

  it("rewrites a model without what is ticked, to one that gives the same", async (visitor) => {
    const { example, page, idle, boxes, saved, text, type, says } = await enter(visitor);
    const assertRewritten = async (folder, gone, feeds) => {
      await idle();
      const { name, bytes } = await saved("#download");
      assert.equal(name, `${folder}.rewritten.onnx`);
      assert.ok((await boxes("#unwritten")).includes(gone));
      assert.ok(!(await boxes("#rewritten")).includes(gone) && !(gone in inspectModel(bytes).operators));
      assert.deepEqual(parseModel(bytes).run(feeds), parseModel(bundled(folder)).run(feeds));
    };
    const x = { data: Float32Array.from({ length: 40 }, (_, i) => i), dims: [1, 2, 4, 5] };
    await page.click("#start-rewrite");
    await assertRewritten("pad2d_reflect_ts13", "ConstantOfShape", { x });
    await type("#rewrite-shape-0", "1, 2, 4, 5");
    await page.click("#without-reflect");
    await assertRewritten("pad2d_reflect_ts13", "Pad", { x });
    assert.match(await text("#changes"), /\/Pad \w/);

    await example("Sequence offsets");
    await page.click("#without-CumSum");
    await says("#rewrite-error", /\/CumSum/);
    assert.doesNotMatch(await text("#rewrite-error"), /inputDims|--shape/);
    assert.ok(await page.$eval("#download", ({ disabled }) => disabled));
    await type("#rewrite-shape-0", "5");
    await assertRewritten("cu_seqlens_ts17", "CumSum", { lengths: Int32Array.of(5, 3, 8, 2, 1) });
  });
});
