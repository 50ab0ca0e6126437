// What a stranger meets around the views: what scanpad is, how to get it, and the manual.
import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { root } from "../../scripts/lib/process.mjs";
import { eventually, inEachBrowser, PHONE, saveFiles } from "./page.mjs";

const SITE = join(root, "web", "dist");
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

test("the site has each page of the manual, and every link in it leads somewhere", () => {
  const manual = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  const pages = [
    "index",
    "docs/index",
    "docs/licenses",
    ...manual.map((name) => `docs/${name.slice(0, -3)}`),
  ];
  const leadsSomewhere = (from, link) => {
    const [path, anchor] = link.split("#");
    const file = path ? join(dirname(from), path) : from;
    if (!anchor || file === join(SITE, "index.html")) return existsSync(file);
    return readFileSync(file, "utf8").includes(` id="${anchor}"`);
  };
  for (const page of pages) {
    const file = join(SITE, `${page}.html`);
    const links = [...readFileSync(file, "utf8").matchAll(/ (?:href|src)="(?!https:)(.*?)"/g)].map(
      ([, to]) => to,
    );
    assert.ok(links.length > 5, page);
    assert.deepEqual(
      links.filter((link) => !leadsSomewhere(file, link)),
      [],
      page,
    );
  }
});

inEachBrowser("the site", (it) => {
  it("says what scanpad is, with commands and an example that work", async ({
    open,
    page,
    text,
    t,
    isInView,
  }) => {
    await page.setViewport(PHONE);
    await open("");
    assert.match(await text(".pitch p"), /scanpad is a JavaScript library/);
    for (const part of [".pitch p", "#install", "#first-example"]) assert.ok(await isInView(part), part);

    const example = await text("#first-example");
    const [manifest] = saveFiles(t, {
      "package.json": "{}",
      "first.mjs": example.replace(/^(.*); \/\/ =>.*/m, "console.log(JSON.stringify([...$1]));"),
    });
    const cwd = dirname(manifest);
    // `allow_remote` is npm 12's default. The rest keeps npm to the page's own server.
    const settings = {
      allow_remote: "none",
      audit: "false",
      update_notifier: "false",
      cache: join(cwd, "cache"),
    };
    const env = { ...process.env, no_proxy: "127.0.0.1" };
    for (const [name, value] of Object.entries(settings)) env[`npm_config_${name}`] = value;
    const run = async (command) => (await promisify(exec)(command, { cwd, env })).stdout;
    for (const command of (await text("#install")).split("\n")) await run(command);
    assert.deepEqual(JSON.parse(await run("node first.mjs")), JSON.parse(example.split("=>")[1]));
    assert.equal(
      JSON.parse(readFileSync(join(cwd, "node_modules/scanpad/package.json"), "utf8")).version,
      version,
    );
  });

  it("opens the manual in a new tab, whose first page installs from this site", async ({
    open,
    page,
    text,
  }) => {
    await open("");
    const targets = await page.$$eval('a[href^="docs/"]', (links) => links.map(({ target }) => target));
    assert.deepEqual(targets, ["_blank", "_blank", "_blank"]);
    const commands = await text("#install");
    assert.match(commands, /\/any\/path\/scanpad-/);
    await page.goto(await page.$eval('nav [href^="docs/"]', ({ href }) => href));
    await eventually(() => text("article #install"), commands);
  });

  it("links the manual and the licences", async ({ open, page, text, texts }) => {
    const follow = async (link, title) => {
      await page.goto(await page.$eval(link, ({ href }) => href));
      assert.equal(await page.title(), title);
    };
    await open("");
    await follow("footer a", "Licences · scanpad docs");
    const headings = await texts("article h2");
    for (const name of ["scanpad", "@dagrejs/dagre", "@fontsource-variable/inter"])
      assert.ok(headings.includes(name));
    assert.match(await text("article"), /Highway/);
    await follow('[aria-label="Pages"] [href="api.html"]', "API reference · scanpad docs");
  });

  it("names each view, and says that it is loading", async ({ open, page }) => {
    await open("");
    assert.equal(await page.title(), "Playground · scanpad");
    const visit = (hash) =>
      new Promise((resolve) => {
        const report = () => resolve([document.title, document.querySelector("main").textContent]);
        addEventListener("hashchange", report, { once: true });
        location.hash = hash;
      });
    for (const name of ["Image", "Model", "Speed"]) {
      const view = name.toLowerCase();
      assert.deepEqual(await page.evaluate(visit, view), [`${name} · scanpad`, `Loading the ${name} view…`]);
      await page.waitForSelector(`[data-view=${view}]`);
    }
  });

  it("reports on a dropped file by name, wherever the page is scrolled", async (visitor) => {
    const { open, go, page, idle, drop, says, isInView, press, text } = visitor;
    await page.setViewport(PHONE);
    await open("playground");
    for (const view of ["image", "model", "playground"]) {
      await go(view);
      await page.waitForSelector(`[data-view=${view}]`);
      await idle();
      for (const top of [0, 1e6]) {
        await page.evaluate((y) => scrollTo(0, y), top);
        await drop({ [`at-${top}.onnx`]: Buffer.from("neither a model nor a picture") });
        await says("[data-state=failed] #status", new RegExp(`at-${top}\\.onnx`));
        assert.ok(await isInView("#status"), `${view} at ${top}`);
      }
    }
    await press("Close");
    assert.equal(await text("#status"), "");
  });
});
