import assert from "node:assert/strict";
import { crc32 } from "node:zlib";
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

/** Adds chunks that say that a PNG has Display P3's primaries and a gamma of 1.8, in place of any others on colour. */
function withProfile(png) {
  const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer).swap32();
  const chunk = (type, ...numbers) => {
    const body = Buffer.concat([Buffer.from(type), words(...numbers)]);
    return Buffer.concat([words(body.length - 4), body, words(crc32(body))]);
  };
  const file = Buffer.from(png);
  const primaries = chunk("cHRM", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000);
  return Buffer.concat([
    file.subarray(0, 33),
    chunk("gAMA", 55556),
    primaries,
    file.subarray(file.indexOf("IDAT") - 4),
  ]);
}

/** Runs a snippet as a module, and gives the constants `names`. `picture` fills its blank image. */
function runSnippet(code, names, picture) {
  const fill = picture ? `image.data.set([${picture.data}]);` : "";
  const source = code
    .replace('"scanpad"', JSON.stringify(import.meta.resolve("../../dist/index.js")))
    .replace(/^const image = .*/m, `$&${fill}`);
  return import(`data:text/javascript,${encodeURIComponent(`${source}\nexport { ${names} };`)}`);
}

inEachBrowser("the image view", (it) => {
  it("opens on the built-in picture, padded five ways", async ({ open, page, idle }) => {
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
    const { filled, mirrored } = await runSnippet(await text("#pad-call"), "filled, mirrored", PICTURE);
    assert.deepEqual([...filled.data], (await pixelsOf(page, "[data-mode=constant]")).data);
    assert.deepEqual([...mirrored.data], (await pixelsOf(page, "[data-mode=reflect]")).data);

    for (const id of ["#top", "#bottom"]) await set(id, -3);
    await eventually(() => text("#crop-error"), "Top and Bottom crop away every row of the picture.");
  });

  it("suits its pads to an icon, and shows a white picture's edge", async (visitor) => {
    const { open, page, drop, says, texts } = visitor;
    const icon = {
      dims: [32, 32, 4],
      data: Uint8Array.from({ length: 4096 }, (_, i) => (i % 4 === 3 ? 255 : i >> 4)),
    };
    await open("image");
    await drop({ "icon.png": await pngOf(page, icon) });
    await says("#status", /^Opened icon\.png/);
    assert.deepEqual(await texts("#padding .reading"), Array(4).fill("16 px"));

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
    const at = async (y) => (await pixelsOf(page, "#letterbox", [9, y, 1, 1])).data;
    await open("image");
    await drop({ "wide.png": await pngOf(page, wide) });
    await says("#status", /^Opened/);
    await page.click('#model-size [value="224"]');
    assert.match(
      await text("#letterbox-summary"),
      /4 × 2 picture into float32 \[1, 3, 224, 224\].*224 × 112.*left 0 and top 56/,
    );
    assert.deepEqual(await at(55), [114, 114, 114, 255]);
    assert.deepEqual(await at(100), [200, 100, 50, 255]);
  });

  it("starts on YOLO's letterbox, and says when it has left it", async ({ open, page, text }) => {
    await open("image");
    const code = await text("#letterbox-call");
    assert.match(code, /This is YOLO's/);
    const { input } = await runSnippet(code, "input");
    const yolo = { size: 640, fit: "contain", filter: "opencv-linear", background: 114 };
    const planes = { format: "rgb", layout: "nchw", type: "float32", scale: 1 / 255 };
    const options = new Function(`return ${code.match(/padImage\(image, (.*)\);$/s)[1]}`)();
    assert.deepEqual([options, input.dims], [{ ...yolo, ...planes, align: "center" }, [1, 3, 640, 640]]);
    await page.select("#filter", "torch-bilinear");
    assert.match(await text("#letterbox-call"), /This is not YOLO's/);
  });

  it("ignores a file's colour profile, as Python does", async ({ open, page, drop, says, browser, t }) => {
    const flat = { dims: [2, 2, 4], data: Array(4).fill([200, 100, 50, 255]).flat() };
    await open("image");
    if (browser === "webkit")
      return t.skip("WebKit applies a PNG's gamma whatever colorSpaceConversion says");
    const png = withProfile(await pngOf(page, flat));
    const converted = await page.evaluate(
      async (bytes) => {
        const context = new OffscreenCanvas(1, 1).getContext("2d");
        context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
        return [...context.getImageData(0, 0, 1, 1).data];
      },
      [...png],
    );
    if (browser === "chromium") assert.notDeepEqual(converted, [200, 100, 50, 255], "the profile matters");
    await drop({ "p3.png": png });
    await says("#status", /^Opened/);
    assert.deepEqual((await pixelsOf(page, "#letterbox", [9, 9, 1, 1])).data, [200, 100, 50, 255]);
  });

  it("copies calls that are for the full picture, and make exactly the letterbox shown", async (visitor) => {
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
    assert.equal(await text("#picture-changes"), "It is scaled down to 800 × 11 for the five modes.");
    await visitor.set("#left", 900);
    await says("#pad-call", /left: 900/);
    const { filled } = await runSnippet(await text("#pad-call"), "filled");
    assert.deepEqual([filled.width, filled.height], [1806, 24]);
    assert.deepEqual((await pixelsOf(page, "[data-mode=constant]", [0, 0, 1, 1])).dims, [23, 1606, 4]);

    await page.click('#model-size [value="224"]');
    const seen = new Set();
    // biome-ignore format: a list of clicks
    const clicks = [["filter", "pillow-bicubic"], ["align", "end"], ["fit", "cover"], ["fit", "fill"], ["filter", "opencv-linear"], ["fit", "none"]];
    for (const [option, choice] of clicks) {
      await (option === "filter"
        ? page.select("#filter", choice)
        : page.click(`#${option} [value=${choice}]`));
      const code = await text("#letterbox-call");
      assert.ok(code.includes(`${option}: "${choice}"`), code);
      const { input } = await runSnippet(code, "input", large);
      const shown = Buffer.from((await pixelsOf(page, "#letterbox")).data);
      const made = shown.map((_, i) =>
        i % 4 === 3 ? 255 : Math.round(255 * input.data[(i % 4) * 224 ** 2 + (i >> 2)]),
      );
      assert.ok(shown.equals(made), code);
      seen.add(shown.toString("base64"));
    }
    assert.equal(seen.size, clicks.length);
  });

  it("says why transparent parts are black in the letterbox", async ({ open, page, text, drop, says }) => {
    await open("image");
    await drop({ "clear.png": await pngOf(page, { dims: [1, 2, 4], data: [9, 9, 9, 255, 0, 0, 0, 0] }) });
    await says("#letterbox #alpha-note", /^Transparent parts are black here.*drops alpha.*light ground/);
    assert.deepEqual((await pixelsOf(page, "#letterbox", [630, 320, 1, 1])).data, [0, 0, 0, 255]);
    await page.click("#built-in");
    assert.equal(await text("#alpha-note"), "");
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

  it("keeps its picture when a file is not one", async ({ open, drop, text }) => {
    await open("image");
    await drop({ "notes.png": Buffer.from("not a picture") });
    await eventually(async () => /cannot read notes\.png/.test(await text("#status")), true);
    assert.equal(await text("#picture-name"), "The built-in picture, at 640 × 440 pixels");
  });
});
