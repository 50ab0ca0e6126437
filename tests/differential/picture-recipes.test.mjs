// The recipes of docs/picture-recipes.md, run as they are written there, against the programs that they name.
// Importing torch is slow, so every test asks for its results first, and Python runs once.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { padImage, toSourceImage } from "scanpad";
import { root } from "../../scripts/lib/process.mjs";
import { sharp } from "../../toolchain/peers/index.mjs";
import { noisyPicture } from "../library/support/pictures.mjs";
import { launchBrowser, serveFolder } from "../support/browsers.mjs";
import { codeUnder, runRecipe, TABLE, TYPESCRIPT } from "./pictures/manual.mjs";
import { classifier, detector, weights } from "./pictures/networks.mjs";
import { runInPython } from "./pictures/python.mjs";

const jobs = [];

/** Queues a job for recipes.py. The function that it returns gives the result, as a tensor of `Elements`. */
function ask(job, Elements = Float32Array) {
  const index = jobs.push(job) - 1;
  return () => ({ data: new Elements(results[index].bytes.buffer), dims: results[index].dims });
}

function assertNear(actual, expected, tolerance, label) {
  if (actual.dims) assert.deepEqual(actual.dims, expected.dims, label);
  assert.equal(actual.data.length, expected.data.length, label);
  const at = expected.data.findIndex((value, i) => !(Math.abs(Number(actual.data[i] - value)) <= tolerance));
  assert.equal(at, -1, `${label}: element ${at} is ${actual.data[at]}, and not ${expected.data[at]}`);
}

const sizeOf = ({ width, height }) => `${width} x ${height}`;
const picturesOf = (sizes) => sizes.map(([width, height], i) => noisyPicture(width, height, 3 + (i % 2)));

// Among them are halves to round, and crops whose excess leaves each remainder when divided by 4.
// biome-ignore format: a list of sizes
const PICTURES = picturesOf([[1280, 720], [500, 375], [640, 478], [640, 477], [640, 475], [333, 500], [1280, 725], [1280, 727], [97, 131], [640, 640]]);

// Python rounds to float32 at each step of a normalisation, and padImage once.
const NORMALISED = 1e-6;

/** Tests the `input` that `code` makes of each picture against the result of `job`. */
function testRecipe(name, code, job, tolerance, pictures = PICTURES) {
  const expected = pictures.map((image) => ask({ ...job, image }));
  test(name, () => {
    for (const [i, image] of pictures.entries())
      assertNear(runRecipe(code, { image }, "input"), expected[i](), tolerance, sizeOf(image));
  });
}

const folder = mkdtempSync(join(tmpdir(), "scanpad-pictures-"));
after(() => rmSync(folder, { recursive: true }));

describe("models' inputs", () => {
  testRecipe("YOLO", codeUnder("YOLO"), { task: "yolo_input", dynamic: false }, 0);
  testRecipe(
    "YOLO with dynamic dims",
    codeUnder("YOLO with dynamic dims"),
    { task: "yolo_input", dynamic: true },
    0,
  );

  const clip = codeUnder("Classifiers and encoders");
  testRecipe("the example above the table", clip, { task: "model_input", model: "CLIP" }, NORMALISED);
  assert.equal(TABLE.length, 9);
  for (const { model, equals, sizing, normalisation } of TABLE) {
    const code = clip.replace(/^ {2}resize:.*\n {2}mean:.*/m, `${sizing}, ${normalisation},`);
    testRecipe(model, code, { task: "model_input", model }, NORMALISED);
    if (!equals.includes("ImageProcessor")) continue;
    const job = { task: "model_input", model, suffix: "Pil" };
    testRecipe(
      `${model}, with Pillow`,
      code.replace("torch-", "pillow-"),
      job,
      NORMALISED,
      PICTURES.slice(2, 5),
    );
  }

  // In each list, the first sizes have a side that is scaled to a half.
  // biome-ignore format: a list of sizes
  const ownSizes = {
    SAM: [[2048, 301], [301, 2048], [500, 375], [97, 131]],
    "Depth Anything": [[600, 400], [300, 750], [1280, 720], [333, 500], [700, 200], [97, 131]],
  };
  for (const [model, sizes] of Object.entries(ownSizes))
    testRecipe(model, codeUnder(model), { task: "model_input", model }, NORMALISED, picturesOf(sizes));

  // biome-ignore format: a list of sizes
  for (const image of picturesOf([[600, 300], [640, 478], [333, 801], [1334, 500]])) {
    const job = { task: "model_input", model: "DETR", image, second: [50, 40] };
    const expected = [ask(job), ask({ ...job, output: "pixel_mask" }, BigInt64Array)];
    test(`DETR, with a picture of ${sizeOf(image)} in the batch`, () => {
      const images = [image, { data: new Uint8Array(50 * 40 * 4), width: 50, height: 40 }];
      const [input, mask] = runRecipe(codeUnder("DETR"), { images }, "[input, mask]");
      assertNear(input, expected[0](), NORMALISED, "pixel_values");
      assertNear(mask, expected[1](), 0, "pixel_mask");
    });
  }
});

const bordered = ask({ task: "border", image: PICTURES[1] }, Uint8Array);
test("A border, as in OpenCV", () =>
  assertNear(
    runRecipe(codeUnder("A border, as in OpenCV"), { image: PICTURES[1] }, "input"),
    bordered(),
    0,
    "border",
  ));

describe("back to the picture", () => {
  for (const image of PICTURES) {
    const expected = ask({ task: "yolo_box", image, box: [150, 130, 250, 270] }, Float64Array);
    test(`the box of the YOLO recipe in ${sizeOf(image)}, to half a pixel of the input`, () => {
      const data = runRecipe(codeUnder("YOLO"), { image }, "box");
      assertNear({ data }, expected(), (0.5 * Math.max(image.width, image.height)) / 640, "box");
    });
  }

  // torch computes positions in float32, and neighbouring cells differ by up to 1.
  const POSITIONS = 5e-5;
  const cells = noisyPicture(160, 160, 1);
  const map = padImage(cells, { layout: "nchw", type: "float32", scale: 1 / 255 });
  const letterboxed = (width, height, align) =>
    padImage(noisyPicture(width, height, 1), { size: 640, fit: "contain", align });

  // biome-ignore format: a list of sizes
  for (const [width, height] of [[1920, 1080], [480, 640], [500, 375], [100, 50], [333, 333]]) {
    const expected = ask({ task: "yolo_mask", image: cells, shape: [height, width] });
    test(`a mask for ${width} x ${height} is that of Ultralytics`, () =>
      assertNear(toSourceImage(letterboxed(width, height), map), expected(), POSITIONS, "mask"));
  }

  for (const [filter, mode, tolerance] of [
    ["linear", "bilinear", POSITIONS],
    ["nearest", "nearest-exact", 0],
  ]) {
    const expected = ask({
      task: "interpolate",
      image: cells,
      box: [0, 0, 160, 90],
      shape: [576, 1024],
      mode,
    });
    test(`${filter} is torch's ${mode} of the cells that are not border`, () =>
      assertNear(
        toSourceImage(letterboxed(1024, 576, "start"), map, { filter }),
        expected(),
        tolerance,
        filter,
      ));
  }
});

/** Has Pillow write a file into `folder`, and Ultralytics read it. */
const askForFile = (name, image, settings) =>
  ask({ task: "yolo_file", image, path: join(folder, name), ...settings }, Uint8Array);
const rgbOf = (image) => padImage(image, { format: "rgb", type: "uint8" });

const FILES = { "gray16.png": askForFile("gray16.png", noisyPicture(62, 20, 1), { bits: 16 }) };
for (const channels of [1, 2, 3, 4])
  FILES[`channels${channels}.png`] = askForFile(`channels${channels}.png`, noisyPicture(31, 20, channels));
for (let orientation = 1; orientation <= 8; orientation++) {
  for (const name of ["jpg", "png", "webp"].map((type) => `turned${orientation}.${type}`))
    FILES[name] = askForFile(name, noisyPicture(32, 20, 3), { orientation });
}
const onWhite = ask({ task: "on_white", image: noisyPicture(31, 20, 4) }, Uint8Array);

test("From sharp", async () => {
  const [code, given] = [codeUnder("From sharp"), { sharp: await sharp() }];
  for (const [name, expected] of Object.entries(FILES)) {
    assertNear(rgbOf(await runRecipe(code, given, "pixelsOfFile")(join(folder, name))), expected(), 0, name);
  }
  const flattening = code.replace(".raw()", '.flatten({ background: "white" }).raw()');
  const flat = await runRecipe(flattening, given, "pixelsOfFile")(join(folder, "channels4.png"));
  assertNear(flat, onWhite(), 1, "on white");
});

/** A page whose globals are scanpad's exports, `ort`, and the functions that the manual gives for browsers. */
async function openPage(t, browserName) {
  const server = await serveFolder(folder);
  t.after(() => server.close());
  const browser = await launchBrowser(browserName);
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.evaluate(async () => {
    Object.assign(globalThis, await import("/dist/index.js"), {
      ort: await import("/node_modules/onnxruntime-web/dist/ort.wasm.min.mjs"),
    });
    globalThis.bytesOf = async (name) => (await fetch(name)).arrayBuffer();
    globalThis.rgbOf = (image) => {
      const { data, dims } = globalThis.padImage(image, { format: "rgb" });
      return { data: [...data], dims };
    };
  });
  const headings = [
    "From a video",
    "From an `<img>`",
    "From an ImageDecoder",
    "From frames to boxes, masks and a second model",
  ];
  await page.addScriptTag({ content: headings.map(codeUnder).join("") });
  return page;
}
writeFileSync(join(folder, "index.html"), "<!doctype html><title>Pictures</title>");
symlinkSync(join(root, "dist"), join(folder, "dist"));
symlinkSync(join(root, "toolchain", "peers", "node_modules"), join(folder, "node_modules"));

// The next three functions run in the page.
const readImage = async (src) => rgbOf(await pixelsOfImage(Object.assign(new Image(5, 5), { src })));

/** Plays a picture as a video, through a canvas's stream, and reads two frames. */
async function readVideo(src) {
  const still = await pixelsOfImage(Object.assign(new Image(), { src }));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: still.width,
    height: still.height,
  });
  const context = canvas.getContext("2d");
  const video = Object.assign(document.createElement("video"), {
    muted: true,
    srcObject: canvas.captureStream(),
  });
  const painter = setInterval(() => context.putImageData(still, 0, 0), 20);
  await video.play();
  await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
  const read = frameReader(video);
  const frames = [rgbOf(await read()), rgbOf(await read())];
  clearInterval(painter);
  return frames;
}

async function findInFrames(sizes) {
  const colorSpace = { matrix: "smpte170m", fullRange: false, primaries: "smpte170m", transfer: "smpte170m" };
  const frameOf = async ([codedWidth, codedHeight], i) =>
    new VideoFrame(await bytesOf(`${i}.yuv`), {
      format: "I420",
      codedWidth,
      codedHeight,
      colorSpace,
      timestamp: 0,
    });
  const sessions = [
    await ort.InferenceSession.create("detector.onnx"),
    await ort.InferenceSession.create("classifier.onnx"),
  ];
  const objects = await findObjects(await Promise.all(sizes.map(frameOf)), ...sessions);
  return objects.map(({ box, mask, scores }) => ({
    box: { data: [...box] },
    mask: { data: [...mask.data], dims: mask.dims },
    scores: { data: [...scores] },
  }));
}

async function testImages(page) {
  for (const name of Object.keys(FILES).filter((name) => /^(turned.*g|channels[13].png)$/.test(name)))
    assertNear(await page.evaluate(readImage, name), FILES[name](), 0, name);
  assertNear(await page.evaluate(readImage, "gray16.png"), FILES["gray16.png"](), 1, "16 bits");
  assertNear(await page.evaluate(readImage, "channels4.png"), onWhite(), 1, "on white");
}

// biome-ignore format: a list of sizes
const FRAME_SIZES = [[320, 180], [240, 320]];
const found = FRAME_SIZES.map(([width, height], i) => {
  const image = noisyPicture(width, 1.5 * height, 1, i + 1);
  writeFileSync(join(folder, `${i}.yuv`), image.data);
  const job = { task: "find_object", image, weights };
  return {
    box: ask({ ...job, output: "box" }, Float64Array),
    mask: ask({ ...job, output: "mask" }),
    scores: ask({ ...job, output: "scores" }),
  };
});
writeFileSync(join(folder, "detector.onnx"), detector);
writeFileSync(join(folder, "classifier.onnx"), classifier);

test("in Chromium", async (t) => {
  const page = await openPage(t, "chromium");
  await t.test("From an <img>", () => testImages(page));
  await t.test("From a video", async () => {
    for (const frame of await page.evaluate(readVideo, "turned1.png"))
      assertNear(frame, FILES["turned1.png"](), 0, "frame");
  });
  await t.test("From an ImageDecoder", async () => {
    for (const name of Object.keys(FILES).filter((name) => name.endsWith(".png"))) {
      const pixels = await page.evaluate(async (src) => rgbOf(await pixelsOfPng(await bytesOf(src))), name);
      assertNear(pixels, FILES[name](), 0, name);
    }
  });
  await t.test("From frames to boxes, masks and a second model", async () => {
    const objects = await page.evaluate(findInFrames, FRAME_SIZES);
    for (const [i, outputs] of found.entries()) {
      for (const [name, expected] of Object.entries(outputs))
        assertNear(objects[i][name], expected(), 1e-4, `${name} of frame ${i}`);
    }
  });
});

test("From an <img>, in Firefox", async (t) => {
  await testImages(await openPage(t, "firefox"));
});

// tests/docs compiles the other examples, but does not have sharp and onnxruntime-web.
test("the TypeScript compiles", () => {
  const files = TYPESCRIPT.map((code, index) => {
    writeFileSync(join(folder, `${index}.mts`), `${code}export {};`);
    return `${index}.mts`;
  });
  const paths = { scanpad: [join(root, "dist", "index.d.ts")] };
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: "nodenext", paths };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files }));
  const tsc = join(root, "node_modules", "typescript", "bin", "tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc], { cwd: folder, encoding: "utf8" });
  assert.equal(status, 0, stdout);
});

// The tests start once this module has run, and so after Python has written its results and files.
const results = runInPython(jobs);
