// Getting values into the playground, and not losing them.
import assert from "node:assert/strict";
import { eventually, inEachBrowser } from "./page.mjs";

const FIRST_CELL = "#input input";

inEachBrowser("the playground's input", (it) => {
  it("takes a paste into Values or a cell as it was shown, or says why not", async (visitor) => {
    const { open, paste, rows, text } = visitor;
    await open("playground", { pads: "0" });
    for (const target of ["#x", FIRST_CELL]) {
      await paste(target, "1,200.50\t20.25\t3.00\r\n2,400.00\t1.50\t6.00\r\n");
      assert.deepEqual(await rows("#result"), ["1200.5 20.25 3", "2400 1.5 6"]);
      assert.equal(await text("#reading"), "1,200.50 was read as 1200.50.");
      await paste(target, "1 200\t2 300");
      assert.deepEqual(await rows("#result"), ["1200 2300"]);
      await paste(target, "\t2\t3");
      assert.match(await text("#x-error"), /missing in row 1, column 1/);
      await paste("#x", "[[1. 2.]\n [3. 4.]]");
      assert.deepEqual([await rows("#result"), await text("#reading")], [["1 2", "3 4"], ""]);
    }
  });

  it("takes a pasted tensor's type, and says when a type rounds", async (visitor) => {
    const { open, page, paste, rows, text, says } = visitor;
    const x = "tensor([1700000003, 1], dtype=torch.int64)";
    await open("playground", { op: "cumsum" });
    await paste("#x", x);
    assert.equal(await text("#result .tensor-heading"), "y int64 [2]");
    assert.deepEqual([await rows("#result"), await text("#reading")], [["1700000003 1700000004"], ""]);

    await page.select("#dtype", "float32");
    await eventually(() => page.evaluate(() => location.hash.endsWith("dtype=float32")), true);
    await page.reload();
    await says("#reading", /float32 rounds 1700000003 to 1700000000/);
    await open("playground", { op: "cumsum", x });
    assert.deepEqual(await rows("#result"), ["1700000003 1700000004"]);
    await paste("#x", "0.5\t1");
    assert.deepEqual(await rows("#result"), ["0.5 1.5"]);
  });

  it("keeps Shape for a keystroke and a flat list that fits it, and not for a table", async ({
    open,
    page,
    paste,
    rows,
    text,
  }) => {
    await open("playground", { x: "1 2 3 4 5 6", dims: "2, 3", pads: "0" });
    await page.focus("#x");
    await page.keyboard.press("End");
    await page.keyboard.type("0");
    assert.deepEqual(await rows("#result"), ["1 2 3", "4 5 60"]);
    await paste("#x", "[6, 5, 4, 3, 2, 1]");
    assert.deepEqual([await rows("#result"), await text("#dims")], [["6 5 4", "3 2 1"], "2, 3"]);
    await paste("#x", "1\t2\n3\t4\n5\t6");
    assert.deepEqual([await rows("#result"), await text("#dims")], [["1 2", "3 4", "5 6"], ""]);
  });

  it("goes back to the opening example, and to work that was replaced", async (visitor) => {
    const { open, go, page, type, press, paste, text } = visitor;
    const after = async (step, values) => {
      await page.evaluate((by) => history.go(by), step);
      await eventually(() => text("#x"), values);
    };
    await open("");
    const opening = await text("#x");
    await go("playground", { op: "cumsum", x: "1 2 3" });
    await after(-1, opening);
    assert.equal(await text(".stage .arrow"), "pad");

    await type("#x", "7 8 9");
    await press("Running total");
    await paste(FIRST_CELL, "4\t5");
    await after(-1, "3 1 4 1 5 9 2 6");
    await after(-1, "7 8 9");
    await after(2, "4\t5");
  });

  it("locks the old grid while Values cannot be read", async ({ open, page, paste, rows, text, type }) => {
    await open("playground", { pads: "0" });
    await paste(FIRST_CELL, "1\t2\t3\n4\t5");
    assert.match(await text("#x-error"), /row 2 has 2 values.*padSequences/);
    await type(FIRST_CELL, "9");
    assert.equal(await text("#x"), "1\t2\t3\n4\t5");
    await page.click("#op [value=padSequences]");
    await type(FIRST_CELL, "9");
    assert.deepEqual(await rows("#result"), ["9 2 3", "4 5 0"]);
  });

  it("reads what is typed or pasted into a cell as one number, and keeps the others", async (visitor) => {
    const { open, page, type, paste, rows, text } = visitor;
    await open("playground", { op: "cumsum", x: "7 2 3" });
    await type(FIRST_CELL, "1.5");
    await page.keyboard.press("Enter");
    await page.click("h1");
    assert.deepEqual([await rows("#input"), await rows("#result")], [["1.5 2 3"], ["1.5 3.5 6.5"]]);
    await paste(FIRST_CELL, "2.5");
    await page.click("h1");
    for (const [typed, message] of [
      ["4, 5", /must be one number/],
      ["1,200", /must be one number/],
      ["", /must be one number/],
    ]) {
      await type(FIRST_CELL, typed);
      assert.match(await text("#explanation"), message);
      assert.ok(await page.$("#result.stale"));
      await page.click("h1");
      assert.deepEqual([await rows("#input"), await rows("#result")], [["2.5 2 3"], ["2.5 4.5 7.5"]]);
    }
  });

  it("shows how a table was split, and leaves out only the labels that are ticked", async (visitor) => {
    const { open, page, paste, rows, text, texts, says } = visitor;
    await open("playground", { pads: "0" });
    assert.deepEqual(await texts("#table td"), []);
    await paste("#x", "   unit price  b\n0           5  6\n1           7  8");
    assert.deepEqual(await texts("#table tr + tr td"), ["", "unit price", "b", "0", "5", "6", "1", "7", "8"]);
    assert.match(await text("#x-error"), /row 1, column 1.*tick/);
    await page.click("#table-row-1");
    await page.click("#table-column-1");
    assert.deepEqual(await rows("#result"), ["5 6", "7 8"]);
    assert.equal(await page.evaluate(() => document.activeElement.id), "table-column-1");
    await eventually(() => page.evaluate(() => location.hash.includes("labelColumns=1")), true);
    await page.reload();
    await says("#result .tensor-heading", /\[2, 2\]/);

    // The next paste starts with nothing ticked. A blank last heading costs no column.
    await paste("#x", "a\tb\t\n1\t2\t3\n4\t5\t6");
    await page.click("#table-row-1");
    assert.deepEqual(await rows("#result"), ["1 2 3", "4 5 6"]);
  });

  it("reads typed text with a decimal point and commas between values", async (visitor) => {
    const { open, page, type, rows, text, texts } = visitor;
    await open("playground", { pads: "0" });
    await type("#x", "3.141 2.718");
    assert.deepEqual([await rows("#result"), await texts("#table td")], [["3.141 2.718"], []]);
    await type("#x", "10,20\n30,40\n50");
    assert.match(await text("#x-error"), /row 3 has 1 value.*padSequences/);
    assert.deepEqual(await texts("#table td"), []);
    await page.click("#op [value=padSequences]");
    assert.deepEqual(await rows("#result"), ["10 20", "30 40", "50 0"]);
  });

  it("offers ticks for headings that are numbers, which end with their table", async (visitor) => {
    const { open, page, paste, type, rows, texts } = visitor;
    const pasteAndTick = async () => {
      await paste("#x", "2023,2024,2025\n1,2,3\n4,5,6");
      await page.click("#table-row-1");
      assert.deepEqual(await rows("#result"), ["1 2 3", "4 5 6"]);
    };
    await open("playground", { pads: "0" });
    for (const isCleared of [true, false]) {
      await pasteAndTick();
      if (isCleared) await type("#x", "");
      await type("#x", "7 8\n9 1.500");
      assert.deepEqual([await rows("#result"), await texts("#table td")], [["7 8", "9 1.5"], []]);
    }

    // A correction keeps the tick. Deleting the ticked line does not pass the tick to the next.
    await pasteAndTick();
    const select = (from, to) =>
      page
        .focus("#x")
        .then(() => page.$eval("#x", (box, ...ends) => box.setSelectionRange(...ends), from, to));
    await select(15, 16);
    await page.keyboard.type("9");
    assert.deepEqual(await rows("#result"), ["9 2 3", "4 5 6"]);
    await select(0, 15);
    await page.keyboard.press("Backspace");
    assert.deepEqual(
      [await rows("#result"), await page.$("#table :checked[type]")],
      [["9 2 3", "4 5 6"], null],
    );
  });

  it("takes a paste into the middle of Values as an edit of what is there", async (visitor) => {
    const { open, page, paste, type, rows, texts } = visitor;
    await open("playground", { pads: "0" });
    await paste("#x", "2023\t2024\r\n1\t2\r\n");
    await page.click("#table-row-1");
    await paste("#x", "3\t4\r\n", "2023\t2024\n".length);
    assert.deepEqual(await rows("#result"), ["3 4", "1 2"]);
    await type("#x", "1.125 2.250");
    await paste("#x", "3.375 4.500\n", 0);
    assert.deepEqual([await rows("#result"), await texts("#table td")], [["3.375 4.5", "1.125 2.25"], []]);
  });

  it("keeps a table's labels and decimal mark when a cell is edited", async (visitor) => {
    const { open, page, paste, type, rows, text } = visitor;
    await open("playground", { pads: "0" });
    await paste("#x", "Item;Q1;Q2\nIced tea;1,5;1.200\nMilk;3;4");
    await page.click("#table-row-1");
    await page.click("#table-column-1");
    await type(FIRST_CELL, "9.25");
    assert.equal(await text("#x"), "Item;Q1;Q2\nIced tea;9,25;1.200\nMilk;3;4");
    await type(FIRST_CELL, "9");
    assert.deepEqual(await rows("#result"), ["9 1200", "3 4"]);
  });

  it("says when the fill is rounded, and which align is left padding", async ({ open, go, text }) => {
    await open("playground", { mode: "constant", value: "16777217" });
    assert.match(await text("#reading"), /^float32 rounds the fill 16777217 to 16777216/);
    await go("playground", { mode: "edge", value: "16777217" });
    assert.equal(await text("#reading"), "");
    await go("playground", { op: "padSequences", dtype: "float16", value: "2049" });
    assert.match(await text("#reading"), /^float16 rounds the fill 2049 to 2048/);
    assert.equal(await text("#align label:has([value=end])"), "end (left padding)");
  });

  it("asks for the decimal mark and the separator where they decide the numbers", async (visitor) => {
    const { open, page, paste, rows, text } = visitor;
    await open("playground", { op: "cumsum" });
    await paste("#x", "1.200\t950");
    assert.match(await text("#x-error"), /Is 1\.200 the number 1\.2 or 1200\?/);
    await page.select("#table-decimal", "comma");
    assert.deepEqual(await rows("#result"), ["1200 2150"]);
    await page.select("#table-decimal", "point");
    assert.deepEqual(await rows("#result"), ["1.2 951.2"]);
    await paste("#x", "1,5\n2,5");
    assert.match(await text("#x-error"), /Is 1,5 one number or several\?/);
    await page.select("#table-separator", "commas");
    assert.deepEqual(await rows("#result"), ["1 6", "2 7"]);
    await page.select("#table-separator", "lines");
    assert.deepEqual(await rows("#result"), ["1.5 4"]);
  });

  it("scans a pasted column along its length, and knows Python's short names for types", async (visitor) => {
    const { open, paste, rows, text } = visitor;
    await open("playground", { op: "cumsum" });
    await paste("#x", "1\r\n2\r\n3\r\n");
    assert.deepEqual(await rows("#result"), ["1 3 6"]);
    for (const [name, type] of Object.entries({
      float: "float64",
      "torch.float": "float32",
      "torch.long": "int64",
    })) {
      await paste("#x", `tensor([1, 2], dtype=${name})`);
      assert.deepEqual(
        [await text("#result .tensor-heading"), await text("#x-error")],
        [`y ${type} [2]`, ""],
      );
    }
  });
});
