// The recipes for series, as they stand in the manual, on long data with gaps and against plain loops.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as scanpad from "scanpad";
import { seeded } from "../support/random.mjs";
import { examplesOf } from "./pages.mjs";

/** Runs the recipe that declares `result`, with `inputs` in place of its own constants of those names. */
function runRecipe(result, inputs) {
  let { code } = examplesOf("docs/recipes.md").find((example) => example.code.includes(`const ${result} =`));
  code = code.replace(/import (.*) from "scanpad"/, "const $1 = scanpad");
  for (const name of Object.keys(inputs)) code = code.replace(new RegExp(`^const ${name} = .*`, "m"), "");
  const given = { scanpad, ...inputs };
  return new Function(...Object.keys(given), `${code}\nreturn ${result};`)(...Object.values(given));
}

/** A random walk with 2% gaps, and a run of gaps at its start and in its middle. */
function series(Class, length) {
  const random = seeded("series");
  let level = 1000;
  const next = () => {
    level += random.fraction() - 0.5;
    return random.chance(0.02) ? NaN : level;
  };
  return Class.from({ length }, next).fill(NaN, 0, 30).fill(NaN, 5000, 5030);
}

test("the moving average is the mean of the values in each window", () => {
  const [samples, width] = [series(Float32Array, 100_000).fill(Infinity, 900, 901), 20];
  const averages = runRecipe("averages", { samples, width });
  assert.equal(averages.length, samples.length);
  averages.forEach((average, last) => {
    const values = samples.subarray(Math.max(last + 1 - width, 0), last + 1).filter(Number.isFinite);
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    assert.ok(values.length > 0 ? Math.abs(average - mean) < 1e-6 : Number.isNaN(average), `window ${last}`);
  });
});

test("the drawdown is measured from the highest price so far", () => {
  const prices = series(Float64Array, 100_000);
  let peak = 0;
  const expected = prices.map((price) => {
    if (price > peak) peak = price;
    return price / peak - 1;
  });
  assert.deepEqual([...runRecipe("drawdown", { prices })], [...expected]);
  const worst = expected.filter(Number.isFinite).reduce((least, each) => Math.min(least, each));
  assert.equal(runRecipe("worstSoFar", { prices }).at(-1), worst);
});
