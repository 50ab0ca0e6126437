import assert from "node:assert/strict";
import { eventually, inEachBrowser, PHONE } from "./page.mjs";

const SIZES = ["256", "1K", "4K", "16K", "64K", "256K", "1M", "4M"];
const NANOSECONDS = { ns: 1, µs: 1e3, ms: 1e6 };

const done = ({ text }) => eventually(async () => (await text("#speed-status")).split(".")[0], "Done");

/** For each size, the three times in nanoseconds and then the loop's over scanpad's, or NaN if neither won. */
async function tableOf({ page }) {
  const rows = await page.$$eval("#times tbody tr", (all) =>
    all.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );
  assert.deepEqual(
    rows.map(([size]) => size),
    SIZES,
  );
  const amount = (text) => Number.parseFloat(text.replace(",", "")) * (NANOSECONDS[text.split(" ")[1]] ?? 1);
  const ratio = (text) => Number.parseFloat(text) ** (text.endsWith("slower") ? -1 : 1);
  return rows.map(([, ...cells]) => [...cells.slice(0, 3).map(amount), ratio(cells[3])]);
}

/** A series as a reader would take it off the chart: by its height between the logarithmic grid lines. */
function readChart({ page }, key) {
  const read = (chart, series) => {
    const lines = [...chart.querySelectorAll("line")];
    const [low, high] = [lines[0], lines.at(-1)].map((line) => ({
      at: line.y1.baseVal.value,
      value: line.dataset.y,
    }));
    const share = (dot) => (low.at - dot.cy.baseVal.value) / (low.at - high.at);
    const dots = [...chart.querySelectorAll(`[data-series=${series}] circle`)];
    return dots.map((dot) => low.value * (high.value / low.value) ** share(dot));
  };
  return page.$eval("#throughput .chart", read, key);
}

async function assertChartMatchesTable(visitor) {
  const table = await tableOf(visitor);
  const assertNear = (a, b) =>
    assert.ok(a > 0 && Math.abs(a - b) < 0.02 * b + 0.006, `${a} is not near ${b}`);
  for (const [column, key] of ["scanpad", "loop", "copy"].entries()) {
    const speeds = await readChart(visitor, key);
    assert.equal(speeds.length, SIZES.length);
    for (const [row, speed] of speeds.entries()) assertNear(speed, (256 * 4 ** row) / table[row][column]);
  }
  // A factor has one decimal. None is given for a tie, or if the rounds disagreed.
  for (const [scanpad, loop, , ratio] of table) {
    if (ratio) assert.ok(Math.abs(Math.log(loop / scanpad / ratio)) < 0.06, `${ratio}`);
  }
  const verdict = await visitor.text("#verdict");
  const cells = await visitor.text("#times b");
  const words = { faster: "beats", slower: "loses to", "a tie": "ties with", unsteady: "unsteady" };
  for (const [cell, said] of Object.entries(words))
    assert.equal(verdict.includes(said), cells.includes(cell), verdict);
  return table;
}

inEachBrowser("the speed view", (it) => {
  it("measures in a worker, charts what it measured, and measures anew", async (visitor) => {
    const { page, open, text } = visitor;
    await page.evaluateOnNewDocument(() => {
      window.WebAssembly = undefined;
    });
    await open("speed");
    await done(visitor);
    const first = await assertChartMatchesTable(visitor);

    await page.$eval("progress", (bar) => {
      window.steps = [];
      new MutationObserver(() => window.steps.push(bar.value)).observe(bar, { attributes: true });
    });
    await page.click("#measure");
    assert.equal(await text("#measure"), "Stop");
    await done(visitor);
    const steps = await page.evaluate(() => window.steps);
    assert.deepEqual(
      steps.map((step) => Math.round(step * 40)),
      [...Array(41).keys()],
    );
    assert.notDeepEqual(await assertChartMatchesTable(visitor), first);
  });

  it("measures pads, and each kind of memory", async (visitor) => {
    const { page, open, text } = visitor;
    await open("speed");
    await page.click("#operation [value=pad]");
    for (const [memory, words] of Object.entries({
      fresh: /border.*new array/,
      resident: /border.*wasm memory/,
    })) {
      await page.click(`#memory [value=${memory}]`);
      await done(visitor);
      assert.match(await text("#speed-status"), words);
      await assertChartMatchesTable(visitor);
    }
  });

  it("says that the machine was unsteady where the rounds disagree, and writes sizes without commas", async (visitor) => {
    await visitor.page.evaluateOnNewDocument(() => {
      // In place of the timing worker. The loop's median is twice scanpad's, but at 4K it wins one round.
      window.Worker = class extends EventTarget {
        terminate() {}
        postMessage() {
          const reports = Array.from({ length: 8 }, (_, index) => ({
            kind: "measurement",
            measurement: {
              size: 256 * 4 ** index,
              milliseconds: { scanpad: 1.25, loop: 2.5, copy: 1 },
              ratios: [2, 2, index === 2 ? 0.9 : 2, 2, 2],
            },
          }));
          for (const data of [...reports, { kind: "done" }])
            setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data })));
        }
      };
    });
    await visitor.open("speed");
    await done(visitor);
    assert.deepEqual((await visitor.texts("#times b")).slice(1, 4), [
      "2.0× faster",
      "too unsteady to tell",
      "2.0× faster",
    ]);
    assert.equal(
      await visitor.text("#verdict"),
      "scanpad beats the loop at 256 to 1K and 16K to 4M elements, and is up to 2.0 times as fast. The machine was too unsteady to tell which is faster at 4K elements.",
    );
    await visitor.page.setViewport(PHONE);
    const hidden = ({ parentElement: { scrollWidth, clientWidth } }) => scrollWidth - clientWidth;
    await eventually(() => visitor.page.$eval("#times table", hidden), 0);
  });

  it("stops", async ({ page, open, text, texts }) => {
    await open("speed");
    await page.evaluate(() => {
      for (const selector of ["#operation [value=pad]", "#measure"]) document.querySelector(selector).click();
    });
    assert.deepEqual([await text("#speed-status"), await text("#measure")], ["Stopped.", "Measure again"]);
    assert.equal((await texts("#times td")).at(-1), "–");
  });
});
