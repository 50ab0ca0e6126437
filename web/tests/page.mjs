// Opens the built page in real browsers, and works it as a visitor would.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { root } from "../../scripts/lib/process.mjs";
import { BROWSER_NAMES, launchBrowser, serveFolder } from "../../tests/support/browsers.mjs";

const PATIENCE_MS = Number(process.env.SCANPAD_PATIENCE_MS ?? 60_000);
export const DESKTOP = { width: 1280, height: 900 };
export const PHONE = { width: 360, height: 740 };

/** Waits until `read()` gives `expected`, and fails with the difference if it never does. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  let actual = await read();
  while (!isDeepStrictEqual(actual, expected) && Date.now() < deadline) actual = await sleep(25).then(read);
  assert.deepEqual(actual, expected);
}

/** Writes `{ name: bytes }` to a folder that lasts as long as the test, and gives the paths. */
export function saveFiles(t, files) {
  const folder = mkdtempSync(join(tmpdir(), "scanpad-demo-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return Object.entries(files).map(([name, bytes]) => {
    writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  });
}

function visitor(page, url) {
  const texts = (selector) =>
    page.$$eval(selector, (found) =>
      found.map((node) => (node.matches("input, textarea") ? node.value : node.textContent)),
    );
  const text = async (selector) => (await texts(selector)).join("");
  return {
    page,
    texts,
    text,
    /** Waits for a text that matches. */
    says: (selector, pattern) =>
      eventually(
        () => text(selector).then((shown) => pattern.test(shown) || `${shown} is not ${pattern}`),
        true,
      ),
    /** Whether it is drawn within the window's height, and nothing covers its start. */
    isInView: (selector) =>
      page.$eval(selector, (node) => {
        const [{ left, top }] = node.getClientRects();
        const isUncovered = node.contains(document.elementFromPoint(left + 4, top + 8));
        return isUncovered && node.getBoundingClientRect().bottom <= innerHeight;
      }),
    /** Gives a function that lists the messages about files from now on, however briefly each was shown. */
    async statuses() {
      await page.$eval("#status", (status) => {
        window.said = [];
        const note = (records) =>
          records.flatMap(({ addedNodes }) => [...addedNodes]).map(({ data }) => data);
        new MutationObserver((records) => window.said.push(...note(records))).observe(status, {
          childList: true,
        });
      });
      return () => page.evaluate(() => window.said);
    },
    /** Clicks a button, and gives the `{ name, bytes }` of the file that it would download. */
    async saved(selector) {
      await page.evaluate(() => {
        const files = new Map();
        URL.createObjectURL = (file) => files.set(`blob:${file.size}`, file) && `blob:${file.size}`;
        window.saved = undefined;
        HTMLAnchorElement.prototype.click = async function () {
          window.saved = [this.download, [...new Uint8Array(await files.get(this.href).arrayBuffer())]];
        };
      });
      await page.click(selector);
      await eventually(() => page.evaluate(() => window.saved !== undefined), true);
      const [name, bytes] = await page.evaluate(() => window.saved);
      return { name, bytes: Buffer.from(bytes) };
    },
    /** Each row of the tensors under `selector`, as its cells joined by spaces. */
    rows: (selector) =>
      page.$$eval(`${selector} .cells tr`, (rows) =>
        rows.map((row) => [...row.cells].map((cell) => cell.firstChild.value ?? cell.textContent).join(" ")),
      ),
    /** Loads the page afresh, as when a link is followed from elsewhere. */
    async open(view, state = {}) {
      await page.goto("about:blank");
      await page.goto(`${url}#${view}?${new URLSearchParams(state)}`);
      await page.waitForSelector("[data-view]");
    },
    /** Changes the address of the open page. */
    go: (view, state) =>
      page.evaluate(
        async (hash) => {
          const changed = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
          location.hash = hash;
          await changed;
          await new Promise((resolve) => setTimeout(resolve));
        },
        `#${view}?${new URLSearchParams(state)}`,
      ),
    /** Replaces a field's text, key by key. */
    async type(selector, text) {
      await page.focus(selector);
      await page.$eval(selector, (field) => field.select());
      await (text === "" ? page.keyboard.press("Backspace") : page.keyboard.type(text));
    },
    /** Pastes over a field's text, or into it at the index `at`, with the events of a real paste. */
    paste: (selector, pasted, at) =>
      page.$eval(
        selector,
        (field, data, range) => {
          field.focus();
          const paste = Object.assign(new Event("paste", { cancelable: true }), {
            clipboardData: { getData: () => data },
          });
          if (!field.dispatchEvent(paste)) return;
          field.value = field.value.slice(0, range[0]) + data + field.value.slice(range[1]);
          field.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste", data, bubbles: true }));
        },
        pasted,
        at === undefined ? [0, Number.MAX_SAFE_INTEGER] : [at, at],
      ),
    /** Sets a control in one step, as dragging does. */
    set: (selector, value) =>
      page.$eval(
        selector,
        (control, text) => {
          control.value = text;
          control.dispatchEvent(new Event("input", { bubbles: true }));
        },
        `${value}`,
      ),
    press: (label) => page.click(`button::-p-text(${JSON.stringify(label)})`),
    upload: async (selector, paths) => (await page.$(selector)).uploadFile(...paths),
    /** Drops `{ name: bytes }` on the page. */
    drop: (files) =>
      page.evaluate(
        (entries) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of entries)
            dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
          document.body.dispatchEvent(
            new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
          );
        },
        Object.entries(files).map(([name, bytes]) => [name, [...bytes]]),
      ),
    /** Waits until nothing on the page is at work, and no font or frame is still to move things. */
    async idle() {
      await eventually(() => page.$$eval('[aria-busy="true"]', (busy) => busy.length), 0);
      await page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        await document.fonts.ready;
        await new Promise(requestAnimationFrame);
      });
    },
  };
}

/**
 * Calls `define(it)` for each browser. `it(name, body)` is a test whose body gets a visitor with a page
 * of its own. It also fails on a console error or warning, and on any request but a GET from the page's
 * own folder, which is served under a path. `only` limits it to one browser, and `flags` are for Chromium.
 */
export function inEachBrowser(title, define, { only, flags } = {}) {
  for (const name of process.env.SCANPAD_BROWSERS?.split(",") ?? BROWSER_NAMES) {
    if (only && name !== only) continue;
    describe(`${title} in ${name}`, () => {
      let browser;
      let server;
      before(async () => {
        server = await serveFolder(join(root, "web", "dist"), { prefix: "/any/path/" });
        browser = await launchBrowser(name, { flags });
      });
      after(() => Promise.all([browser?.close(), server?.close()]));

      define((testName, body) =>
        test(testName, async (t) => {
          const page = await browser.newPage();
          t.after(() => page.close());
          const [problems, requests] = [[], []];
          page.on("pageerror", (error) => problems.push(error.message));
          page.on(
            "console",
            (entry) => /error|warn|assert/.test(entry.type()) && problems.push(entry.text()),
          );
          page.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
          await page.setViewport(DESKTOP);
          await body({ ...visitor(page, server.url), t, browser: name });
          assert.deepEqual(problems, []);
          assert.ok(requests.length > 0, "requests are being recorded");
          // Firefox reports its built-in font for list bullets. The page's policy forbids it such a font of its own.
          const allowed = [`GET ${server.url}`, "GET data:font/woff2;"];
          assert.deepEqual(
            requests.filter((request) => !allowed.some((start) => request.startsWith(start))),
            [],
          );
        }));
    });
  }
}
