// readFrame and padImage against each browser's own drawing of a VideoFrame.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { root } from "../../../scripts/lib/process.mjs";
import { BROWSER_NAMES, launchBrowser, serveFolder } from "../../support/browsers.mjs";

const FAKE_CAMERA = {
  flags: ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"],
  preferences: { "media.navigator.streams.fake": true, "media.navigator.permission.disabled": true },
};

const space = (matrix, fullRange) => ({
  colorSpace: { matrix, fullRange, primaries: "bt709", transfer: "bt709" },
});
const HDR = { primaries: "bt2020", transfer: "pq" };
const CROPPED = { visibleRect: { x: 20, y: 6, width: 60, height: 44 } };

// A name, the frame's settings, and whether it must be copied in its own format.
// biome-ignore format: one row a line
const FRAMES = [
  ...["I420", "NV12", "RGBA", "RGBX", "BGRA", "BGRX"].flatMap((format) => [
    [format, { format }, true],
    [`cropped ${format}`, { format, ...CROPPED }, true],
    [`odd-sized ${format}`, { format, codedWidth: 95, codedHeight: 63 }, true],
  ]),
  ["cropped to an odd size", { visibleRect: { x: 2, y: 4, width: 75, height: 51 } }, true],
  ["full-range BT.709", space("bt709", true), true],
  ["limited-range BT.601", space("smpte170m", false), true],
  ["full-range BT.601", space("smpte170m", true), true],
  ["no colour space", { colorSpace: {} }],
  ["a range alone", { colorSpace: { fullRange: true } }],
  ["a matrix alone", { colorSpace: { matrix: "smpte170m" } }],
  ["BT.2020", space("bt2020-ncl", false)],
  ["HDR in YUV", { colorSpace: { ...HDR, matrix: "bt709", fullRange: false } }],
  ["HDR in RGB", { format: "RGBA", colorSpace: { ...HDR, matrix: "rgb", fullRange: true } }],
  ["I444", { format: "I444" }],
  ["wide pixels", { displayWidth: 128, displayHeight: 64 }],
];
const TURNS = [
  { rotation: 90 },
  { rotation: 180 },
  { flip: true },
  { rotation: 270, flip: true, ...CROPPED },
];

/** What each browser gets wrong or lacks, by the names in FRAMES. */
const QUIRKS = {
  chromium: {},
  firefox: { cannotMake: /^odd-sized (I420|NV12)|I444/, cannotCopy: /odd size/ },
  // WebKitGTK garbles a cropped frame as it makes it, and its own conversion of YUV is up to 6 from exact.
  webkit: { cannotMake: /^cropped|I444/, cannotCopy: /(RGB|BGR)X/, tolerance: 6 },
};

for (const name of BROWSER_NAMES) {
  describe(`readFrame in ${name}`, () => {
    const { cannotMake, cannotCopy, tolerance = 3 } = QUIRKS[name];
    function assertAgrees(report, keepsFormat) {
      assert.deepEqual(...report.sizes);
      assert.ok(
        report.flatShare > 0.3 && report.difference <= tolerance && report.reusesBuffer,
        JSON.stringify(report),
      );
      if (keepsFormat) assert.equal(...report.formats);
    }

    let server, browser, page;
    before(async () => {
      server = await serveFolder(root);
      browser = await launchBrowser(name, FAKE_CAMERA);
      page = await browser.newPage();
      await page.goto(`${server.url}tests/package/matrix/frames.html`);
    });
    after(() => Promise.all([browser?.close(), server?.close()]));
    const run = (check, settings = {}) =>
      page.evaluate(
        async (exported, given) => (await import(new URL("frames-page.mjs", location.href)))[exported](given),
        check,
        settings,
      );

    for (const [title, settings, keepsFormat] of FRAMES) {
      test(title, { skip: cannotMake?.test(title) && "this browser cannot make the frame" }, async () =>
        assertAgrees(await run("checkMade", settings), keepsFormat && !cannotCopy?.test(title)),
      );
    }

    test("a frame that is shown at half its size keeps all its pixels", async () => {
      const { sizes, formats } = await run("checkMade", { displayWidth: 48, displayHeight: 32 });
      assert.deepEqual([sizes[0], formats[1]], [[96, 64], "I420"]);
    });

    test("rotated and flipped", async (context) => {
      for (const turn of TURNS) {
        const report = await run("checkMade", turn);
        if (!report.isTurned) return context.skip("this browser's frames have no rotation");
        assertAgrees(report);
      }
    });

    test("a decoded video", async () => {
      for (const size of [
        { width: 320, height: 180 },
        { width: 254, height: 142 },
      ])
        assertAgrees(await run("checkDecoded", size), true);
    });

    test("the fake camera", { skip: name === "webkit" && "its driver starts no fake camera" }, async () =>
      assertAgrees(await run("checkCamera"), true),
    );

    test("a frame that is unread or closed is refused", async () => {
      const [unread, closed] = await run("refusals");
      assert.match(unread, /^invalid-argument: padImage: the image is a VideoFrame.*readFrame/);
      assert.match(closed, /^invalid-argument: readFrame: the frame is closed/);
    });
  });
}
