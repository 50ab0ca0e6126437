import assert from "node:assert/strict";
import { referencePad } from "../../tests/support/reference.mjs";
import { eventually, inEachBrowser, saveFiles } from "./page.mjs";

const MODES = ["constant", "reflect", "symmetric", "edge", "wrap"];
const [WIDTH, HEIGHT] = [7, 5];

/** Opaque, and no two pixels alike. */
const PICTURE = {
  type: "uint8",
  dims: [HEIGHT, WIDTH, 4],
  data: Uint8Array.from({ length: HEIGHT * WIDTH * 4 }, (_, i) =>
    i % 4 === 3 ? 255 : (i * i * 7 + i * 13) % 251,
  ),
};

function pngOf(page, { dims: [height, width], data }) {
  const encode = async (pixels, w, h) => {
    const canvas = new OffscreenCanvas(w, h);
    canvas.getContext("2d").putImageData(new ImageData(Uint8ClampedArray.from(pixels), w, h), 0, 0);
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  };
  return page.evaluate(encode, [...data], width, height).then((bytes) => Uint8Array.from(bytes));
}

/** A canvas's dims, and its pixels in `[x, y, width, height]` or all of them. */
function pixelsOf(page, selector, rectangle) {
  const read = (canvas, part) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(...(part ?? [0, 0, canvas.width, canvas.height]));
    return { dims: [canvas.height, canvas.width, 4], data: [...data] };
  };
  return page.$eval(`${selector} canvas`, read, rectangle);
}

function slowBlur({ data, dims }, radius) {
  const mean = (_, index) => {
    const [x, y] = [(index >> 2) % WIDTH, Math.floor(index / 4 / WIDTH)];
    const isNear = (i) =>
      Math.max(Math.abs(((i >> 2) % WIDTH) - x), Math.abs(Math.floor(i / 4 / WIDTH) - y)) <= radius;
    const near = [...data].filter((_, i) => i % 4 === index % 4 && isNear(i));
    return near.reduce((sum, item) => sum + item) / near.length;
  };
  return { dims, data: [...Uint8ClampedArray.from(data, mean)] };
}

inEachBrowser("the image view", (it) => {
  it("opens on the built-in picture, padded five ways and blurred", async ({ open, page, idle, text }) => {
    await open("image");
    await idle();
    const at = async (mode, x) => (await pixelsOf(page, `[data-mode=${mode}]`, [x, 220 + 255, 1, 1])).data;
    const original = (x) => at("constant", 220 + x);
    const outside = 220 - 73;
    assert.deepEqual(await at("constant", outside), [0xa5, 0xb4, 0xfc, 255]);
    assert.deepEqual(await at("reflect", outside), [0xff, 0xfa, 0xf0, 255], "the lighthouse's white");
    assert.deepEqual(await at("edge", outside), await original(0));
    assert.deepEqual(await at("wrap", outside), await original(640 - 73));
    assert.notDeepEqual(await original(0), await original(640 - 73));
    assert.deepEqual((await pixelsOf(page, "#blur", [72, 266, 1, 1])).data, [0xff, 0xfa, 0xf0, 255]);
    for (const id of ["#scan-time", "#blur-time"]) assert.match(await text(id), /^\d+\.\d+ ms$/);
    assert.equal((await page.$$("#blur circle")).length, 8);

    await page.click("#big-pixels");
    await eventually(async () => (await pixelsOf(page, "[data-mode=wrap]")).dims, [16, 20, 4]);
    const big = async (mode, x) => (await pixelsOf(page, `[data-mode=${mode}]`, [x, 8, 1, 1])).data;
    assert.deepEqual(await big("symmetric", 3), await big("constant", 4));
    assert.deepEqual(await big("reflect", 3), await big("constant", 5));
    assert.notDeepEqual(await big("reflect", 3), await big("symmetric", 3));
  });

  it("pads the visitor's picture as the sliders say", async ({ open, page, set, upload, text, t }) => {
    await open("image");
    await upload("#picture", saveFiles(t, { "mine.png": await pngOf(page, PICTURE) }));
    await eventually(() => text("#picture-name"), "mine.png, at 7 × 5 pixels");
    for (const [id, amount] of Object.entries({ top: 9, bottom: -1, left: 2, right: 10 }))
      await set(`#${id}`, amount);
    await page.focus("#right");
    await page.keyboard.press("ArrowRight");
    await set("#fill", "#ffffff");
    const pairs = [
      [9, -1],
      [2, 11],
    ];
    const fill = { type: "uint8", dims: [], data: Uint8Array.of(255) };
    for (const mode of MODES) {
      const { dims, data } = referencePad(PICTURE, pairs, { axes: [0, 1], mode, fill });
      await eventually(() => pixelsOf(page, `[data-mode=${mode}]`), { dims, data: [...data] });
    }
    await set("#top", -100);
    await eventually(async () => /-100/.test(await text("[data-mode=edge] .error")), true);
  });

  it("blurs a dropped picture to the mean of each window", async ({ open, page, set, drop, text }) => {
    await open("image");
    await drop({ "mine.png": await pngOf(page, PICTURE) });
    await eventually(() => text("#picture-name"), "mine.png, at 7 × 5 pixels");
    for (const radius of [1, 3, 100]) {
      await set("#radius", radius);
      await eventually(() => pixelsOf(page, "#blur"), slowBlur(PICTURE, radius));
    }
    assert.equal(await text("#blur-area"), "40,401");
  });

  it("keeps its picture when a file is not one", async ({ open, drop, text }) => {
    await open("image");
    await drop({ "notes.png": Buffer.from("not a picture") });
    await eventually(async () => /cannot read notes\.png/.test(await text("#picture-error")), true);
    assert.equal(await text("#picture-name"), "The built-in picture, at 640 × 440 pixels");
  });
});
