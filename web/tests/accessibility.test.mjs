import assert from "node:assert/strict";
import axe from "axe-core";
import { DESKTOP, eventually, inEachBrowser, PHONE } from "./page.mjs";

const SCENES = {
  "a pad": ({ open }) => open("playground"),
  "a scan of three axes": ({ open }) =>
    open("playground", { op: "cumsum", dims: "2, 2, 3", includeInitial: "1" }),
  "a wide pad": ({ open }) => open("playground", { pads: "[[0, 1], [20, 20]]", mode: "constant" }),
  "a ragged batch with a note": ({ open }) =>
    open("playground", { op: "padSequences", x: "[[16777217, 2], [], [3]]", mask: "bool" }),
  "a table with labels": ({ open }) =>
    open("playground", {
      x: "Item\tFirst quarter\tSecond quarter\nTea\t1,5\t2",
      labelRows: "1",
      labelColumns: "1",
    }),
  "a mistake": ({ open, type }) => open("playground").then(() => type("#axes", "9")),
  "the image view": ({ open, idle }) => open("image").then(idle),
  "a model": ({ open, idle }) => open("model").then(idle),
  "a network": ({ open, idle, press }) =>
    open("model")
      .then(idle)
      .then(() => press("Swin network"))
      .then(idle)
      .then(() => press("Rewrite"))
      .then(idle),
  "the manual": async ({ open, page }) => {
    await open("");
    await page.goto(await page.$eval(".pitch a", ({ href }) => href));
  },
  "the speed view": ({ open, page }) => open("speed").then(() => page.waitForSelector("#times b")),
};

async function seriousFindings(page) {
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`);
}

inEachBrowser("the whole page", (it) => {
  for (const [name, reach] of Object.entries(SCENES)) {
    it(`passes axe and fits the width, light and dark: ${name}`, async (visitor) => {
      const { page } = visitor;
      await reach(visitor);
      assert.equal((await visitor.texts(".error:not(:empty)")).length, name === "a mistake" ? 1 : 0);
      await page.evaluate(axe.source);
      const backgrounds = new Set();
      for (const viewport of [DESKTOP, PHONE]) {
        await page.setViewport(viewport);
        await eventually(() => page.$eval("html", (html) => html.scrollWidth - html.clientWidth), 0);
        for (const scheme of ["light", "dark"]) {
          await page.$eval("html", ({ style }, name) => style.setProperty("color-scheme", name), scheme);
          backgrounds.add(await page.$eval("body", (body) => getComputedStyle(body).backgroundColor));
          assert.deepEqual(await seriousFindings(page), []);
        }
      }
      assert.deepEqual([...backgrounds].sort(), ["rgb(15, 16, 22)", "rgb(246, 246, 249)"]);
    });
  }

  it("reaches each view by keyboard, and goes back", async ({ open, page, text }) => {
    const shown = () => page.evaluate(() => document.querySelector("[data-view]")?.dataset.view);
    await open("no-such-view");
    await page.focus("nav a");
    for (const view of ["playground", "image", "model", "speed"]) {
      await page.keyboard.press("Enter");
      await eventually(shown, view);
      assert.equal((await text("nav [aria-current=page]")).toLowerCase(), view);
      await page.keyboard.press("Tab");
    }
    await page.evaluate(() => history.back());
    await eventually(shown, "model");
  });
});
