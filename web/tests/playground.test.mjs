import assert from "node:assert/strict";
import { eventually, inEachBrowser } from "./page.mjs";

const MISTAKES = [
  [
    "a word among the values",
    { op: "cumsum", x: "1 2 two" },
    "x",
    /^"two" in row 1, column 3 is not a number/,
  ],
  ["a word in a list", { op: "cumsum", x: "[1, 2, two]" }, "x", /^x\[2\] is "two", which is not a number/],
  [
    "a value that the type cannot hold",
    { x: "1 300", dtype: "uint8" },
    "x",
    /^x\[1\] is 300, which uint8 cannot/,
  ],
  ["ragged rows", { x: "1 2 3\n4 5" }, "x", /row 1 has 3 values and row 2 has 2/],
  ["an open bracket", { x: "[[1, 2]" }, "x", /not closed/],
  ["a missing value", { x: "1,,3" }, "x", /missing/],
  ["a type that is not drawn", { x: "array([1], dtype=complex64)" }, "x", /complex64/],
  ["four axes", { x: "[[[[1]]]]" }, "x", /4 axes/],
  ["too many values", { x: "1 ".repeat(513) }, "x", /513 values/],
  ["a shape of another size", { dims: "5, 2" }, "dims", /10 values, not the 12/],
  ["a flat list of pads", { pads: "1, 1, 2, 2" }, "pads", /\[\[/],
  ["a fraction of a pad", { pads: "1.5" }, "pads", /1\.5/],
  ["a crop past the end", { pads: "-3" }, "pads", /-3/],
  ["a result too large to draw", { pads: "20000" }, "pads", /\[40003, 40004\]/],
  ["an axis that is not there", { axes: "7" }, "axes", /7/],
  ["PyTorch's name for a mode", { mode: "replicate" }, "mode", /edge/],
  ["a fill out of range", { mode: "constant", dtype: "int8", value: "200" }, "value", /200/],
  ["a scan with no axis", { op: "cumsum", axis: "" }, "axis", /axis/],
  ["narrow integers with no type", { op: "cumsum", dtype: "uint8" }, "type", /uint8/],
  [
    "options that clash",
    { op: "cumsum", exclusive: "1", includeInitial: "1" },
    "includeInitial",
    /exclusive/,
  ],
  ["a fraction to start integers from", { op: "cumsum", dtype: "int32", initial: "0.5" }, "initial", /0\.5/],
  ["offsets that stop short", { op: "cummax", offsets: "0, 3" }, "offsets", /offsets/],
  ["a batch too long to draw", { op: "padSequences", length: "1e9" }, "length", /draws up to/],
  ["a fraction of a length", { op: "padSequences", maxLength: "1.5" }, "maxLength", /1\.5/],
  ["an unknown operation", { op: "constructor" }, "op", /constructor/],
  ["an unknown type", { dtype: "__proto__" }, "dtype", /__proto__/],
];

const cell = (row, column, side = "#result") =>
  `${side} tr:nth-child(${row + 1}) td:nth-child(${column + 1})`;

inEachBrowser("the playground", (it) => {
  it("opens on a reflected border", async ({ open, rows, text }) => {
    await open("");
    const [a, b, c] = ["3 2 1 2 3 4 3 2", "7 6 5 6 7 8 7 6", "11 10 9 10 11 12 11 10"];
    assert.deepEqual(await rows("#result"), [c, b, a, b, c, b, a]);
    assert.equal(await text("#result .tensor-heading"), "y float32 [7, 8]");
  });

  it("pads as each control says", async ({ open, page, rows, type, text }) => {
    await open("playground", { x: "1 2 3" });
    const modes = {
      constant: "0 0 1 2 3 0 0",
      edge: "1 1 1 2 3 3 3",
      reflect: "3 2 1 2 3 2 1",
      symmetric: "2 1 1 2 3 3 2",
      wrap: "2 3 1 2 3 1 2",
    };
    for (const [mode, row] of Object.entries(modes)) {
      await page.click(`#mode [value=${mode}]`);
      assert.deepEqual(await rows("#result"), [row], mode);
    }
    assert.match(await text("#rule"), /far side.*circular/s);
    await page.click("#mode [value=constant]");
    await type("#value", "2.5");
    await type("#pads", "-1, 1");
    assert.deepEqual(await rows("#result"), ["2 3 2.5"]);
    await type("#pads", "[[-2, 1]]");
    assert.deepEqual(await rows("#result"), ["3 2.5"]);
    await type("#dims", "3, 1");
    await type("#axes", "0");
    assert.deepEqual(await rows("#result"), ["3", "2.5"]);
  });

  it("scans as each control says", async ({ open, page, rows, type }) => {
    await open("playground", { x: "1 2 3\n4 5 6" });
    const steps = [
      [() => page.click("#op [value=cumsum]"), ["1 3 6", "4 9 15"]],
      [() => page.click("#reverse"), ["6 5 3", "15 11 6"]],
      [() => page.click("#exclusive"), ["5 3 0", "11 6 0"]],
      [() => page.click("#exclusive").then(() => page.click("#reverse")), ["1 3 6", "4 9 15"]],
      [() => type("#axis", "0, 1"), ["1 3 6", "5 12 21"]],
      [() => page.click("#flatten"), ["1 3 6 10 15 21"]],
      [() => type("#initial", "120"), ["121 123 126 130 135 141"]],
      [() => page.click("#includeInitial"), ["120 121 123 126 130 135 141"]],
      [
        () => page.select("#dtype", "int8").then(() => page.select("#type", "int8")),
        ["120 121 123 126 -126 -121 -115"],
      ],
      [
        () => page.select("#type", "int64").then(() => page.click("#op [value=cumprod]")),
        ["120 120 240 720 2880 14400 86400"],
      ],
    ];
    for (const [act, expected] of steps) {
      await act();
      assert.deepEqual(await rows("#result"), expected, `${act}`);
    }
  });

  it("shows elements exactly", async ({ open, go, page, rows }) => {
    await open("playground", { op: "cumsum", x: "9007199254740993 1", dtype: "int64" });
    assert.deepEqual(await rows("#result"), ["9007199254740993 9007199254740994"]);
    await go("playground", { x: "0.1 2049", dtype: "float16", pads: "0" });
    assert.deepEqual(await rows("#result"), ["0.099975586 2048"]);
    await go("playground", { op: "cumsum", x: "-0 0.1" });
    await page.click("#sequential");
    assert.deepEqual(await rows("#result"), ["-0 0.1"]);
  });

  it("scans for extremes, over gaps and by group", async ({ open, go, page, rows, text, texts, type }) => {
    const explained = (column, row = 0) => page.focus(cell(row, column)).then(() => text("#explanation"));
    await open("playground", { op: "cummax", x: "3 1 NaN 4 2" });
    assert.deepEqual(await rows("#result"), ["3 3 NaN NaN NaN"]);
    await page.click("#skipNaN");
    assert.deepEqual([await rows("#result"), await explained(3)], [["3 3 3 4 4"], "y[3] = max(3, 1, 4) = 4"]);
    await page.click("#op [value=cummin]");
    await type("#offsets", "0 3 3 5");
    assert.deepEqual([await rows("#result"), await explained(4)], [["3 1 1 4 2"], "y[4] = min(4, 2) = 2"]);
    assert.deepEqual(await texts("#result .odd"), ["4", "2"]);

    await go("playground", { op: "cumsum", x: "1 2\n3 4", initial: "10, 20" });
    assert.deepEqual(
      [await rows("#result"), await explained(1, 1)],
      [["11 13", "23 27"], "y[1, 1] = 20 + 3 + 4 = 27"],
    );
  });

  it("stacks a ragged batch as each control says", async ({ open, page, rows, type, text }) => {
    await open("playground", { op: "padSequences", x: "1 2 3\n\n4" });
    const steps = [
      [() => type("#value", "9"), ["1 2 3", "9 9 9", "4 9 9"]],
      [() => page.click("#align [value=end]"), ["1 2 3", "9 9 9", "9 9 4"]],
      [() => type("#maxLength", "2"), ["1 2", "9 9", "9 4"]],
      [() => page.select("#truncate", "start"), ["2 3", "9 9", "9 4"]],
      [() => type("#length", "1"), ["3", "9", "4"]],
      [() => type("#multipleOf", "4"), ["9 9 2 3", "9 9 9 9", "9 9 9 4"]],
    ];
    for (const [act, expected] of steps) {
      await act();
      assert.deepEqual(await rows("#result"), expected, `${act}`);
    }
    await page.select("#mask", "uint8");
    assert.deepEqual(await rows("#mask-grid"), ["0 0 1 1", "0 0 0 0", "0 0 0 1"]);
    await page.focus(cell(2, 3));
    assert.equal(await text("#explanation"), "y[2, 3] = x[2, 0] = 4");
  });

  it("follows edits in the cells, and keeps the shape", async ({ open, page, rows, type, text }) => {
    await open("playground", { op: "cumsum", x: "[[[1, 2], [3, 4]]]" });
    await type(`${cell(0, 0, "#input")} input`, "-10");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.type("0.5");
    assert.deepEqual(await rows("#result"), ["-10 -8", "0.5 4.5"]);
    assert.equal(await text("#x"), "[[[-10, 2], [0.5, 4]]]");
  });

  it("lights the sources of a cell that is pointed at or focused", async ({
    open,
    go,
    page,
    texts,
    text,
  }) => {
    const lit = async () => [await texts("#input .lit input"), await text("#explanation")];
    const colour = (selector) => page.$eval(selector, (node) => getComputedStyle(node).backgroundColor);
    await open("playground");
    const unlit = await colour(cell(2, 1, "#input"));
    await page.hover(cell(0, 1));
    assert.deepEqual(await lit(), [["10"], "y[0, 1] = x[2, 1] = 10"]);
    assert.notEqual(await colour(cell(2, 1, "#input")), unlit);
    await page.hover(cell(0, 0, "#input"));
    assert.deepEqual(await texts("#result .lit"), ["1", "1"]);
    await page.hover("h1");
    assert.deepEqual(await texts(".lit"), []);

    await go("playground", { mode: "constant", value: "7" });
    await page.focus(cell(0, 0));
    assert.deepEqual(await lit(), [[], "y[0, 0] = 7, the fill value"]);

    await go("playground", { op: "cumsum", axis: "0 1", includeInitial: "1" });
    await page.focus("#input input");
    for (const key of ["Tab", "ArrowDown", "ArrowDown", "End", "ArrowLeft"]) await page.keyboard.press(key);
    assert.deepEqual(await lit(), [["1", "2", "3", "5", "6", "7"], "y[2, 3] = 1 + 2 + 3 + 5 + 6 + 7 = 24"]);
  });

  it("keeps its state in the address", async ({ open, page, rows, type, press }) => {
    await open("playground");
    await press("Wider than the data");
    await type("#pads", "4, 0");
    await eventually(
      () => page.evaluate(() => location.hash),
      "#playground?x=1+2+3&mode=symmetric&pads=4%2C+0",
    );
    await page.reload();
    await eventually(() => rows("#result"), ["3 3 2 1 1 2 3"]);
    await page.click('nav [href="#model"]');
    await page.waitForSelector("#outputs");
    await page.click('nav [href="#playground"]');
    await eventually(() => rows("#result"), ["3 3 2 1 1 2 3"]);
  });

  it("has only examples that work", async ({ open, page, texts }) => {
    await open("playground");
    const calls = new Set();
    const chips = await page.$$(".chip");
    for (const chip of chips) {
      await chip.click();
      assert.deepEqual(await texts(".error:not(:empty)"), []);
      calls.add(`${await texts("#javascript code")}`);
    }
    assert.equal(calls.size, 12);
  });

  it("shows each mistake beside its control, and recovers", async ({ open, go, page, rows }) => {
    await open("playground");
    const errors = () =>
      page.$$eval(".error", (all) =>
        all.filter((node) => node.offsetHeight).map((node) => [node.id, node.textContent]),
      );
    for (const [name, state, field, message] of MISTAKES) {
      await go("playground", state);
      const [[id, shown] = [], ...others] = await errors();
      assert.deepEqual([id, others], [`${field}-error`, []], name);
      assert.match(shown, message, name);
      assert.doesNotMatch(shown, /^\w+: |the option|: true/, name);
    }
    await go("playground", { x: "1 2", pads: "1" });
    assert.deepEqual([await errors(), await rows("#result")], [[], ["2 1 2 1"]]);
  });

  it("shows text from the address as text", async ({ open, go, page, text }) => {
    const markup = "<img/src=x>";
    await open("playground");
    for (const field of ["x", "mode", "pads", "dims", "dtype"]) {
      await go("playground", { [field]: markup });
      assert.match(await text(`#${field}-error`), /<img\/src=/);
      assert.equal(await page.$("main img"), null);
    }
  });
});
