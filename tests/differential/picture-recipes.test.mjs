// The recipes of docs/pictures.md, run as they are written there, against the Python that they stand for.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { padImage, toSource } from "scanpad";
import { requireFrom } from "../../scripts/lib/dependencies.mjs";
import { root } from "../../scripts/lib/process.mjs";
import { sharp } from "../../toolchain/peers/index.mjs";
import { noisyPicture } from "../library/support/pictures.mjs";
import { launchBrowser, serveFolder } from "../support/browsers.mjs";
import { runInPython } from "./pictures/python.mjs";

const PAGE = readFileSync(join(root, "docs", "pictures.md"), "utf8").replaceAll("\r\n", "\n");

/** The first block of code under a heading, as JavaScript, without its imports and its sample picture. */
function codeUnder(heading) {
  const [, code] = PAGE.split(`\n### ${heading}\n`)[1].match(/^```[jt]s\n(.*?)^```$/ms);
  const body = code.replace(/^(import |const image = ).*$/gm, "");
  return requireFrom("toolchain", "esbuild").transformSync(body, { loader: "ts" }).code;
}

// Among them are halves to round, and crops whose excess leaves each remainder when divided by 4.
// biome-ignore format: a list of sizes
const SIZES = [[1280, 720], [500, 375], [640, 478], [640, 477], [640, 475], [333, 500], [1280, 725], [1280, 727], [97, 131], [640, 640]];
const PICTURES = SIZES.map(([width, height], index) => noisyPicture(width, height, 3 + (index % 2)));

// Python rounds to float32 three times where it subtracts a mean, and padImage once.
const recipes = [
  ["A YOLO letterbox", { task: "letterbox" }, Float32Array, 0],
  ["A YOLO letterbox to a multiple of 32", { task: "letterbox", multiple: 32 }, Float32Array, 0],
  ["A Hugging Face classifier", { task: "hugging_face" }, Float32Array, 1e-6],
  ["A torchvision classifier", { task: "torchvision" }, Float32Array, 1e-6],
  ["A border, as in OpenCV", { task: "border" }, Uint8Array, 0],
];
for (const [heading, job, Elements, tolerance] of recipes) {
  test(heading, () => {
    const recipe = new Function("padImage", "toSource", "image", `${codeUnder(heading)}\nreturn input;`);
    for (const [index, { bytes, dims }] of runInPython(
      PICTURES.map((image) => ({ ...job, image })),
    ).entries()) {
      const input = recipe(padImage, toSource, PICTURES[index]);
      const expected = new Elements(bytes.buffer);
      assert.deepEqual(input.dims, dims);
      const wrong = input.data.findIndex((value, at) => !(Math.abs(value - expected[at]) <= tolerance));
      assert.equal(wrong, -1, `element ${wrong} for ${SIZES[index].join(" x ")}`);
    }
  });
}

test("toSource finds a box that Python's letterbox has moved", () => {
  const [width, height, box] = [1277, 853, [301, 97, 1000, 700]];
  const image = { data: new Uint8Array(width * height * 3), width, height, channels: 3 };
  for (let y = box[1]; y < box[3]; y++)
    image.data.fill(255, 3 * (y * width + box[0]), 3 * (y * width + box[2]));
  const [{ bytes }] = runInPython([{ task: "letterbox", image }]);
  const red = new Float32Array(bytes.buffer, 0, 640 * 640);
  const [first, last] = [red.findIndex((value) => value > 0.5), red.findLastIndex((value) => value > 0.5)];
  const found = [first % 640, Math.floor(first / 640), (last % 640) + 1, Math.floor(last / 640) + 1];
  const mapped = toSource(padImage(image, { size: 640, fit: "contain" }), found);
  // One pixel of the input is two of the picture.
  assert.ok(
    box.every((value, index) => Math.abs(mapped[index] - value) <= 2),
    `${mapped}`,
  );
});

const folder = mkdtempSync(join(tmpdir(), "scanpad-pictures-"));
after(() => rmSync(folder, { recursive: true }));

/** Has Pillow write a PNG file into `folder`, and gives the RGB bytes that it reads from it. */
const savePng = (name, image) => runInPython([{ task: "save", image, path: join(folder, name) }])[0].bytes;
const rgbOf = (image) => Uint8Array.from(padImage(image, { format: "rgb" }).data);

test("From sharp", async () => {
  const pixelsOfFile = new Function("sharp", `${codeUnder("From sharp")}\nreturn pixelsOfFile;`)(
    await sharp(),
  );
  for (const channels of [1, 2, 3, 4]) {
    const expected = savePng("sharp.png", noisyPicture(31, 20, channels));
    assert.deepEqual(rgbOf(await pixelsOfFile(join(folder, "sharp.png"))), expected);
  }
});

/** Runs in the page. It plays the picture as a video, through a canvas's stream. */
async function readInPage(code) {
  const [pixelsOfImage, frameReader] = new Function(`${code}\nreturn [pixelsOfImage, frameReader];`)();
  const image = Object.assign(new Image(5, 5), { src: "page.png" });
  const still = await pixelsOfImage(image);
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
  const frame = frameReader(video)();
  clearInterval(painter);
  return [still, frame].map(({ data, width, height }) => ({ data: [...data], width, height }));
}

test("From an <img>, and from a video", async (t) => {
  const expected = savePng("page.png", noisyPicture(32, 20, 3));
  writeFileSync(join(folder, "index.html"), "<!doctype html><title>Pictures</title>");
  const server = await serveFolder(folder);
  t.after(() => server.close());
  const browser = await launchBrowser("chromium");
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  const pictures = await page.evaluate(readInPage, codeUnder("From an `<img>`") + codeUnder("From a video"));
  for (const { data, width, height } of pictures)
    assert.deepEqual(rgbOf({ data: Uint8Array.from(data), width, height }), expected);
});
