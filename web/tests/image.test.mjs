import assert from "node:assert/strict";
import { padImage } from "../../dist/index.js";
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
  it("opens on the built-in picture, padded five ways and blurred", async ({
    open,
    page,
    idle,
    text,
    set,
  }) => {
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
    for (const id of ["#scan-time", "#blur-time"]) assert.match(await text(id), /^[\d.]+ ms$/);
    const chart = () => page.$eval("#blur polyline", (line) => line.getAttribute("points"));
    const swept = await chart();
    assert.equal(swept.split(" ").length, 8);
    await set("#radius", 50);
    await eventually(() => text("#blur-area"), "10,201");
    assert.equal(await chart(), swept, "a radius that is timed less often than the rest is not charted");

    await page.click("#big-pixels");
    await eventually(async () => (await pixelsOf(page, "[data-mode=wrap]")).dims, [17, 20, 4]);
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
    const calls = new Function("padImage", "image", `${await text("#pad-call")}\nreturn [filled, mirrored];`);
    const [filled, mirrored] = calls(padImage, PICTURE);
    assert.deepEqual([...filled.data], (await pixelsOf(page, "[data-mode=constant]")).data);
    assert.deepEqual([...mirrored.data], (await pixelsOf(page, "[data-mode=reflect]")).data);

    for (const id of ["#top", "#bottom"]) await set(id, -3);
    await eventually(() => text("#crop-error"), "Top and Bottom crop away every row of the picture.");
  });

  it("suits its pads and big pixels to an icon, and shows a white picture's edge", async (visitor) => {
    const { open, page, drop, says, texts } = visitor;
    const icon = {
      dims: [32, 32, 4],
      data: Uint8Array.from({ length: 4096 }, (_, i) => (i % 4 === 3 ? 255 : i >> 4)),
    };
    await open("image");
    await drop({ "icon.png": await pngOf(page, icon) });
    await says("#status", /^Opened icon\.png/);
    assert.deepEqual(await texts("#padding .reading"), Array(4).fill("16 px"));
    await page.click("#big-pixels");
    await eventually(async () => (await pixelsOf(page, "[data-mode=edge]")).dims, [21, 21, 4]);
    assert.ok(new Set((await pixelsOf(page, "[data-mode=edge]")).data).size > 10);

    const edges = await page.$eval("[data-mode=edge] .outline", (outline) => {
      const [inner, outer] = [getComputedStyle(outline), getComputedStyle(outline.parentNode)];
      return [inner.outlineColor, inner.boxShadow.match(/rgb.*\)/)[0], outer.outlineStyle];
    });
    assert.deepEqual(
      edges,
      ["rgb(255, 255, 255)", "rgb(26, 27, 38)", "solid"],
      "light on dark, inside a frame",
    );
  });

  it("letterboxes the picture as its call says", async ({ open, page, text, drop, says }) => {
    const wide = {
      dims: [2, 4, 4],
      data: Uint8Array.from({ length: 32 }, (_, i) => [200, 100, 50, 255][i % 4]),
    };
    const at = async (figure, y) =>
      (await pixelsOf(page, `#letterbox figure:nth-child(${figure})`, [9, y, 1, 1])).data;
    await open("image");
    await drop({ "wide.png": await pngOf(page, wide) });
    await says("#status", /^Opened/);
    await page.click('#model-size [value="224"]');
    assert.match(
      await text("#letterbox-summary"),
      /4 × 2 picture into float32 \[1, 3, 224, 224\].*224 × 112.*left 0 and top 56/,
    );
    assert.deepEqual(
      [await at(1, 55), await at(1, 100), await at(3, 100)],
      [
        [114, 114, 114, 255],
        [200, 100, 50, 255],
        [100, 100, 100, 255],
      ],
    );
  });

  it("copies a call that makes exactly the letterbox shown, from the full picture", async (visitor) => {
    const { open, page, text, drop, says } = visitor;
    const [width, height] = [900, 12];
    const data = Uint8Array.from({ length: width * height * 4 }, (_, i) =>
      i % 4 === 3 ? 255 : (i * i) % 251,
    );
    const large = { dims: [height, width, 4], data };
    await open("image");
    assert.equal(await text("#picture-changes"), "");
    await drop({ "large.png": await pngOf(page, large) });
    await says("#status", /^Opened/);
    assert.equal(await text("#picture-name"), "large.png, at 900 × 12 pixels");
    assert.equal(
      await text("#picture-changes"),
      "It is scaled down to 800 × 11 for the five modes and the blur.",
    );
    await page.click('#model-size [value="224"]');
    const seen = new Set();
    // biome-ignore format: a list of clicks
    const clicks = [["filter", "pillow-bicubic"], ["align", "end"], ["fit", "cover"], ["fit", "fill"], ["filter", "opencv-linear"], ["fit", "none"]];
    for (const [option, choice] of clicks) {
      await page.click(`#${option} [value=${choice}]`);
      const code = await text("#letterbox-call");
      assert.ok(code.includes(`${option}: "${choice}"`), code);
      const input = new Function("padImage", "image", `${code}\nreturn input;`)(padImage, large);
      const shown = Buffer.from((await pixelsOf(page, "#letterbox figure:first-child")).data);
      const made = shown.map((_, i) =>
        i % 4 === 3 ? 255 : Math.round(255 * input.data[(i % 4) * 224 ** 2 + (i >> 2)]),
      );
      assert.ok(shown.equals(made), code);
      seen.add(shown.toString("base64"));
    }
    assert.equal(seen.size, clicks.length);
  });

  it("says when transparent parts became white", async ({ open, page, text, drop, says }) => {
    await open("image");
    await drop({ "clear.png": await pngOf(page, { dims: [1, 2, 4], data: [9, 9, 9, 255, 0, 0, 0, 0] }) });
    await says("#picture-changes", /^Its transparent parts are white/);
    const { dims, data } = await pixelsOf(page, "[data-mode=edge]");
    assert.deepEqual(
      [dims, data.slice(-4)],
      [
        [3, 4, 4],
        [255, 255, 255, 255],
      ],
    );
    await page.click("#built-in");
    assert.equal(await text("#picture-changes"), "");
  });

  it("says when a picture is too large for a canvas", async ({ open, page, drop, says }) => {
    await open("image");
    await drop({ "long.png": await pngOf(page, { dims: [1, 20_000, 4], data: Array(80_000).fill(255) }) });
    await says("#picture-changes", /letterbox starts from 16384 × 1\./);
  });

  it("says that it is reading a picture, and lets a later choice win", async (visitor) => {
    const { open, page, drop, text, says } = visitor;
    await open("image");
    await page.evaluate(() => {
      const decode = createImageBitmap;
      window.createImageBitmap = (file) => {
        if (file.name !== "slow.png") return decode(file);
        return new Promise((resolve) => {
          window.finish = () =>
            decode(file)
              .then(resolve)
              .then(() => new Promise((done) => setTimeout(done, 50)));
        });
      };
    });
    const png = await pngOf(page, PICTURE);
    const later = {
      "quick.png": () => drop({ "quick.png": png }),
      "The built-in": () => page.click("#built-in"),
    };
    for (const [name, choose] of Object.entries(later)) {
      await drop({ "slow.png": png });
      await says("#status", /^Reading slow\.png/);
      await choose();
      await says("#picture-name", new RegExp(name));
      await page.evaluate(() => window.finish());
      assert.match(await text("#picture-name"), new RegExp(name));
    }
  });

  it("blurs a dropped picture to the mean of each window", async ({ open, page, set, drop, text }) => {
    await open("image");
    await drop({ "mine.png": await pngOf(page, PICTURE) });
    await eventually(() => text("#picture-name"), "mine.png, at 7 × 5 pixels");
    for (const radius of [1, 3, 100]) {
      await set("#radius", radius);
      await eventually(() => pixelsOf(page, "#blur"), slowBlur(PICTURE, radius));
    }
    assert.equal(await text("#blur-area"), "35", "the window is cut to the picture");
  });

  it("keeps its picture when a file is not one", async ({ open, drop, text }) => {
    await open("image");
    await drop({ "notes.png": Buffer.from("not a picture") });
    await eventually(async () => /cannot read notes\.png/.test(await text("#status")), true);
    assert.equal(await text("#picture-name"), "The built-in picture, at 640 × 440 pixels");
  });
});
