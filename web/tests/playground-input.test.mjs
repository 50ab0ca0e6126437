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

  it("drops an old Shape for a paste, but not for a keystroke", async ({ open, page, paste, rows, text }) => {
    await open("playground", { x: "1 2 3 4 5 6", dims: "2, 3", pads: "0" });
    await page.focus("#x");
    await page.keyboard.press("End");
    await page.keyboard.type("0");
    assert.deepEqual(await rows("#result"), ["1 2 3", "4 5 60"]);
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

  it("takes several values that are typed into a cell", async ({ open, page, type, rows, text }) => {
    await open("playground", { op: "cumsum" });
    await type(FIRST_CELL, "1 2 3 4");
    assert.match(await text("#explanation"), /Enter/);
    await page.keyboard.press("Enter");
    assert.deepEqual(await rows("#result"), ["1 3 6 10"]);
    await type(FIRST_CELL, "5, 6");
    await page.click("h1");
    assert.deepEqual(await rows("#result"), ["5 11"]);
    await type(FIRST_CELL, "7 8");
    await page.keyboard.press("Escape");
    assert.deepEqual(await rows("#input"), ["7 6"]);
  });

  it("keeps the steppers in step with the rank", async ({ open, go, type, paste, texts, text }) => {
    const shown = async () => [(await texts("#steppers input")).join(" "), await texts(".error:not(:empty)")];
    await open("playground");
    await type('[aria-label="axis 0 before"]', "1");
    await paste("#x", "1 2 3 4");
    assert.deepEqual(await shown(), ["2 2", []]);
    await type("#dims", "1, 2, 2");
    assert.deepEqual(await shown(), ["0 0 1 2 2 2", []]);

    await go("playground", { x: "1 2 3", pads: "[[1, 1], [2, 2]]" });
    assert.notEqual(await text("#pads-error"), "");
    await type('[aria-label="axis 0 after"]', "3");
    assert.deepEqual(await shown(), ["1 3", []]);
  });
});
