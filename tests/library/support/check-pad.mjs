// Checks one pad against the scalar reference, by every route to the kernels.
import assert from "node:assert/strict";
import { pad } from "scanpad";
import { assertSameBits, refusal, show } from "../../support/assertions.mjs";
import { of, randomBits, tabulate, valuesOf } from "../../support/elements.mjs";
import { referencePad } from "../../support/reference.mjs";
import { dataOnly, oneNode, runOnce } from "./one-node.mjs";
import { copyOf, ROUTES, STRING_ROUTES } from "./routes.mjs";

export const MODES = ["constant", "edge", "reflect", "wrap", "symmetric"];

function throughModel(x, pairs, { axes, mode, fill }, formOf) {
  const pads = of("int64", [...pairs.map(([before]) => before), ...pairs.map(([, after]) => after)]);
  const inputs = [x, pads, fill, axes && of("int32", axes)];
  const { bytes, feeds } = oneNode({ op: "Pad", inputs, attributes: { mode } }, formOf);
  return (input, out) => runOnce({ bytes, feeds: { ...feeds, in0: input } }, { out: out && { y: out } }).y;
}

/** The fill as a tensor for the reference, and as the `value` option. */
function randomFill(random, type, channels) {
  if (channels) {
    const fill = tabulate(type, [channels], () => random.int(1, 127));
    return { fill, value: [...valuesOf(fill)] };
  }
  const fill = random.chance(0.75) ? randomBits(random, type, []) : undefined;
  return { fill, value: fill };
}

/**
 * Pads random bits. `perChannel` asks for a fill for each index of the last axis.
 * @param routeCount how many routes to pick at random
 */
export function checkPad(random, { type, dims, pairs, axes, mode, perChannel }, routeCount = Infinity) {
  const x = randomBits(random, type, dims);
  const before = copyOf(x);
  const { fill, value } = mode === "constant" ? randomFill(random, type, perChannel && dims.at(-1)) : {};
  const label = `pad of ${type} [${dims}] by ${show(pairs)} with ${show({ axes, mode, value })}`;
  const direct = (input, out) => pad(input, pairs, { axes, mode, value, out });
  const isOnnx = mode !== "symmetric" && !perChannel;
  const asModel = (formOf) => throughModel(x, pairs, { axes, mode, fill }, formOf);

  const expected = referencePad(x, pairs, { axes, mode, fill });
  if (!expected) {
    assert.throws(() => direct(x), refusal("invalid-argument"), label);
    if (isOnnx)
      assert.throws(() => asModel(dataOnly)(x), refusal(["invalid-argument", "invalid-model"]), label);
    return;
  }
  assertSameBits(direct(x), expected, label);

  const routes = Object.entries(type === "string" ? STRING_ROUTES : ROUTES);
  const runs = routes.map(([route, run]) => [route, () => run(direct, x, expected)]);
  if (isOnnx) {
    const [route, run] = random.pick(routes);
    runs.push(
      ["a model", () => asModel(dataOnly)(x)],
      ["a model that is fed its pads", () => asModel(() => "symbolic")(x)],
      [`a model and ${route}`, () => run(asModel(dataOnly), x, expected)],
    );
  }
  for (const index of random.distinct(runs.length, Math.min(routeCount, runs.length))) {
    const [route, run] = runs[index];
    assertSameBits(run(), expected, `${label}, through ${route}`);
  }
  assertSameBits(x, before, `the input of ${label}`);
}
