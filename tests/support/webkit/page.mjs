// The part of puppeteer's Page that the tests use, on WebDriver. Clicks and keys are real input.
import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 30_000;

/** WebDriver's codes for the keys that are not characters. */
// biome-ignore format: a table
const KEYS = {
  Backspace: "\uE003", Tab: "\uE004", Enter: "\uE007", "\n": "\uE007", Shift: "\uE008", Control: "\uE009",
  Alt: "\uE00A", Escape: "\uE00C", Space: " ", PageUp: "\uE00E", PageDown: "\uE00F", End: "\uE010",
  Home: "\uE011", ArrowLeft: "\uE012", ArrowUp: "\uE013", ArrowRight: "\uE014", ArrowDown: "\uE015",
  Delete: "\uE017", Meta: "\uE03D",
};

/** Runs in the page. A CSS selector may end in puppeteer's `::-p-text("words")`. */
function findAll(selector) {
  const [, css = selector, words = '""'] = /^(.*)::-p-text\((".*")\)$/.exec(selector) ?? [];
  return [...document.querySelectorAll(css)].filter((node) => node.textContent.includes(JSON.parse(words)));
}

/** Runs in the page. Scrolls the element into view if it is not, and gives its middle. */
function middleOf(element) {
  const middle = () => {
    const { x, y, width, height } = element.getClientRects()[0];
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  };
  const { x, y } = middle();
  if (!element.contains(document.elementFromPoint(x, y))) {
    element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  }
  return middle();
}

export class Page extends EventEmitter {
  startScripts = [];
  #address = "about:blank";

  /** @param command sends a WebDriver command to this page's window */
  constructor(command, close) {
    super();
    this.command = command;
    this.close = close;
    const down = (key) => ({ type: "keyDown", value: KEYS[key] ?? key });
    const up = (key) => ({ ...down(key), type: "keyUp" });
    const keys = (actions) => this.#act({ type: "key", id: "keyboard", actions });
    this.keyboard = {
      down: (key) => keys([down(key)]),
      up: (key) => keys([up(key)]),
      press: (key) => keys([down(key), up(key)]),
      type: (text) => keys([...text].flatMap((key) => [down(key), up(key)])),
    };
  }

  /** The address as of the last navigation, input or evaluation. */
  url = () => this.#address;
  goto = (url) => this.#andReadAddress("/url", { url });
  reload = () => this.#andReadAddress("/refresh");
  goBack = () => this.#andReadAddress("/back");
  goForward = () => this.#andReadAddress("/forward");
  title = () => this.command("GET", "/title");

  #act = (source) => this.#andReadAddress("/actions", { actions: [source] });

  async #andReadAddress(path, body) {
    await this.command("POST", path, body);
    this.#address = await this.command("GET", "/url");
  }

  /** Arguments and results are what JSON can hold. A script that is given as text has no result. */
  async evaluate(code, ...args) {
    const call = typeof code === "string" ? `() => {${code}\n}` : code;
    const script = `const args = [...arguments], done = args.pop();
      (async () => JSON.stringify({ value: await (${call})(...args), address: location.href }))()
        .then(done, (error) => done(JSON.stringify({ error: error + "\\n" + error?.stack })));`;
    const { value, address, error } = JSON.parse(
      await this.command("POST", "/execute/async", { script, args }),
    );
    if (error) throw new Error(`webkit: ${error}`);
    this.#address = address;
    return value;
  }

  async evaluateOnNewDocument(code, ...args) {
    this.startScripts.push(typeof code === "string" ? code : `(${code})(...${JSON.stringify(args)})`);
  }

  async setViewport({ width, height }) {
    const [extraWidth, extraHeight] = await this.evaluate(() => [
      outerWidth - innerWidth,
      outerHeight - innerHeight,
    ]);
    await this.command("POST", "/window/rect", { width: width + extraWidth, height: height + extraHeight });
    const hasSize = () => this.evaluate((x, y) => innerWidth === x && innerHeight === y, width, height);
    await until(hasSize, `a viewport of ${width} by ${height}`);
  }

  async $$(selector) {
    const script = `return (${findAll})(arguments[0])`;
    const found = await this.command("POST", "/execute/sync", { script, args: [selector] });
    return found.map((element) => this.#handleOf(element));
  }

  $ = async (selector) => (await this.$$(selector))[0] ?? null;
  waitForSelector = (selector) => until(() => this.$(selector), selector);
  click = async (selector) => (await this.#one(selector)).click();
  hover = async (selector) => (await this.#one(selector)).hover();
  focus = (selector) => this.$eval(selector, (element) => element.focus());

  $$eval = (selector, code, ...args) =>
    this.evaluate(
      inPage(`(selector, ...args) => (${code})((${findAll})(selector), ...args)`),
      selector,
      ...args,
    );

  $eval(selector, code, ...args) {
    const first = `([element], selector, ...args) => {
      if (!element) throw new Error("nothing matches " + selector);
      return (${code})(element, ...args);
    }`;
    return this.$$eval(selector, first, selector, ...args);
  }

  select(selector, value) {
    const choose = (list, value) => {
      list.value = value;
      for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
    };
    return this.$eval(selector, choose, value);
  }

  async #one(selector) {
    const handle = await this.$(selector);
    if (!handle) throw new Error(`webkit: nothing matches ${selector}`);
    return handle;
  }

  #handleOf(element) {
    const point = async (...buttons) => {
      const move = { type: "pointerMove", duration: 0, ...(await this.evaluate(middleOf, element)) };
      const actions = [move, ...buttons.map((type) => ({ type, button: 0 }))];
      await this.#act({ type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions });
    };
    return {
      evaluate: (code, ...args) => this.evaluate(code, element, ...args),
      hover: () => point(),
      click: () => point("pointerDown", "pointerUp"),
      uploadFile: (...paths) =>
        this.command("POST", `/element/${Object.values(element)[0]}/value`, { text: paths.join("\n") }),
    };
  }
}

/** The source of a function, as `evaluate` takes a function. */
const inPage = (source) => ({ toString: () => source });

async function until(read, what) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(25)) {
    const found = await read();
    if (found) return found;
  }
  throw new Error(`webkit: waited in vain for ${what}`);
}
