// Rewritten models in onnxruntime.
// SCANPAD_SEED and SCANPAD_ROUNDS set another or a longer run.
import { test } from "node:test";
import { FORMS } from "../library/rewrite/forms.mjs";
import { HAZARDS } from "../library/rewrite/hazards.mjs";
import { LOOP, NESTED } from "../library/rewrite/models.mjs";
import { TRAPS } from "../library/rewrite/optimiser-traps.mjs";
import { tabulate } from "../support/elements.mjs";
import { SEED, seeded } from "../support/random.mjs";
import { assertNeverWorse } from "./never-worse.mjs";
import { IN_JAVASCRIPT } from "./runtimes.mjs";
import { randomSurroundings } from "./surroundings.mjs";

const rounds = Number(process.env.SCANPAD_ROUNDS ?? 400);

/** Negative, so that a MaxPool which ignores a Pad's zeros shows. */
const data = (dims) => tabulate("float32", dims, (index) => -0.5 - ((index * 7) % 11) / 4);

test("rewritten: traps of the optimiser", () =>
  assertNeverWorse(TRAPS.map(([name, bytes, dims]) => ({ name, bytes, feeds: { x: data(dims) } }))));

test("rewritten: hazards", () =>
  assertNeverWorse(
    HAZARDS.map(([name, bytes, options, dims, feeds]) => ({
      name,
      bytes,
      options,
      feeds: { x: data(dims), ...feeds },
    })),
  ));

const casesOf = ({ name, bytes, runs }) => runs.map(([feeds]) => ({ name, bytes, feeds }));
const wrapsPastItsAxis = ({ name }) => name === "wrap";

test("rewritten: the forms that back ends get wrong", () =>
  assertNeverWorse(FORMS.filter((form) => !wrapsPastItsAxis(form))));

test("rewritten: subgraphs and functions", () => assertNeverWorse(NESTED.flatMap(casesOf)));

// For such a Pad, onnxruntime 1.24 gives values that differ from run to run.
test("rewritten: wrap by more than the axis is long", () =>
  assertNeverWorse([...FORMS.filter(wrapsPastItsAxis), ...casesOf(LOOP)], IN_JAVASCRIPT));

test(`rewritten: random graphs with pools, quantized pairs and Ifs, from seed ${SEED}`, () => {
  const random = seeded("rewrite surroundings");
  return assertNeverWorse(random.list(rounds, () => randomSurroundings(random)));
});
