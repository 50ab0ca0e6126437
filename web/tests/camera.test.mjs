// The letterbox on the camera. Of the three browsers, only Chromium is given a fake one.
import assert from "node:assert/strict";
import { join } from "node:path";
import { root } from "../../scripts/lib/process.mjs";
import { serveFolder } from "../../tests/support/browsers.mjs";
import { eventually, inEachBrowser } from "./page.mjs";

const FAKE_CAMERA = {
  only: "chromium",
  flags: ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"],
};
const TIMES = /^Frame \d+: readFrame [\d.]+ ms, padImage [\d.]+ ms$/;

/** Opens the view and records the camera's tracks. While `window.allowed` is pending, the page waits for them. */
async function enter(visitor) {
  const { open, page, says } = visitor;
  await open("image");
  await page.evaluate(() => {
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.tracks = [];
    navigator.mediaDevices.getUserMedia = async (constraints) => {
      const stream = await ask(constraints);
      window.tracks.push(...stream.getTracks());
      await window.allowed;
      return stream;
    };
  });
  return {
    ...visitor,
    start: () => page.click("#camera").then(() => says("#frame-time", TIMES)),
    lastTrack: () => page.evaluate(() => window.tracks.at(-1)?.readyState),
  };
}

function withCamera(it) {
  it("letterboxes each frame, with code that runs as it is", async (visitor) => {
    const { page, start, text, says, t } = await enter(visitor);
    const drawn = () => page.$eval("#letterbox canvas", (canvas) => canvas.toDataURL());
    await page.click('#model-size [value="224"]');
    const still = await drawn();
    await start();
    assert.match(await text("#letterbox-summary"), /1280 × 720 picture into float32 \[1, 3, 224, 224\]/);
    const first = await drawn();
    assert.notEqual(first, still);
    await eventually(async () => (await drawn()) === first, false);
    await page.click("#align [value=start]");
    await says("#letterbox-summary", /left 0 and top 0/);
    const code = await text("#letterbox-call");
    await page.click("#align [value=center]");
    await page.click("#camera");
    assert.equal(await drawn(), still);

    // The demo's policy forbids a script that is not its own, so the code runs beside the library.
    const server = await serveFolder(join(root, "dist"));
    const other = await page.browser().newPage();
    t.after(() => other.close().then(server.close));
    await other.goto(`${server.url}index.js`);
    const source = `${code.replace('"scanpad"', `"${server.url}index.js"`)}\nexport const { dims } = input;`;
    const run = async (url) => (await import(url)).dims;
    assert.deepEqual(
      await other.evaluate(run, `data:text/javascript,${encodeURIComponent(source)}`),
      [1, 3, 224, 224],
    );
  });

  it("releases the camera however the visitor leaves", async (visitor) => {
    const { page, start, lastTrack, text, go } = await enter(visitor);
    const fire = (type) =>
      page.evaluate((name) => document.dispatchEvent(new Event(name, { bubbles: true })), type);
    const ways = [
      () => page.click("#camera"),
      () => page.click("#built-in"),
      () => go("playground").then(() => go("image")),
      () => fire("pagehide"),
      () => fire("visibilitychange"),
    ];
    for (const leave of ways) {
      await start();
      assert.equal(await lastTrack(), "live");
      await leave();
      await eventually(lastTrack, "ended");
      await eventually(() => text("#camera, #camera-error"), "Run it on the camera");
    }

    await start();
    await page.evaluate(() => window.tracks.at(-1).dispatchEvent(new Event("ended")));
    await eventually(() => text("#camera-error"), "The camera was disconnected.");
    assert.equal(await lastTrack(), "ended");
  });

  it("releases a camera that is allowed only after the visitor has left", async (visitor) => {
    const { page, lastTrack, go } = await enter(visitor);
    await page.evaluate(() => {
      window.allowed = new Promise((resolve) => Object.assign(window, { allow: resolve }));
    });
    await page.click("#camera");
    await eventually(lastTrack, "live");
    await go("playground");
    await page.evaluate(() => window.allow());
    await eventually(lastTrack, "ended");
  });
}

inEachBrowser("the camera", withCamera, FAKE_CAMERA);

inEachBrowser("the camera's button", (it) => {
  it("says what the browser lacks", async ({ open, page, says, text }) => {
    await open("image");
    for (const [lack, message] of Object.entries({
      NotFoundError: /found no camera/,
      NotAllowedError: /may not use the camera/,
      mediaDevices: /HTTPS or localhost/,
      VideoFrame: /has no VideoFrame/,
    })) {
      await page.evaluate((name) => {
        const getUserMedia = () => Promise.reject(new DOMException("", name));
        const value = name === "mediaDevices" ? undefined : { getUserMedia };
        Object.defineProperty(navigator, "mediaDevices", { value, configurable: true });
        window.VideoFrame ??= class {};
        if (name === "VideoFrame") delete window.VideoFrame;
      }, lack);
      await page.click("#camera");
      await says("#camera-error", message);
      assert.equal(await text("#camera"), "Run it on the camera");
    }
  });
});
