// Random models of one Pad or scan, each with feeds and what a plain reference makes of them.
import assert from "node:assert/strict";
import { ALL_TYPES, FLOATS, NUMBERS, of, randomBits, tabulate } from "../../support/elements.mjs";
import { float, model, node, tensor, value } from "../../support/onnx.mjs";
import { featuresOf } from "../../support/read-onnx.mjs";
import { referencePad, referenceScan } from "../../support/reference.mjs";

const IEEE = ["float16", "float32", "float64"];
const PAD_FEATURES = ["reflect", "edge", "wrap", "crop", "axes"];

function padTypes(opset) {
  if (opset < 11) return IEEE;
  return opset < 13
    ? NUMBERS.filter((type) => type !== "bfloat16")
    : ALL_TYPES.filter((type) => !/float[48]|int[24]/.test(type));
}

export function assertLacks(bytes, without, label) {
  const lacking = without.includes("Pad") ? [...without, ...PAD_FEATURES] : without;
  const features = featuresOf(bytes);
  assert.deepEqual(
    lacking.filter((name) => features.has(name)),
    [],
    label,
  );
}

/** A graph whose operands come from initializers or from Constant nodes. */
function assemble(random, { opset, op, type, declared, operands, attributes }) {
  const parts = { nodes: [], initializers: [], inputs: [value("x", type, declared)] };
  const names = Object.entries(operands).map(([name, operand]) => {
    if (!operand) return "";
    if (operand.fed) parts.inputs.push(value(name, operand.type, operand.dims));
    else if (random.chance(0.5))
      parts.initializers.push(tensor(name, operand.type, operand.dims, operand.data));
    else
      parts.nodes.push(
        node("Constant", [], [name], { value: tensor("", operand.type, operand.dims, operand.data) }),
      );
    return name;
  });
  parts.nodes.push(node(op, ["x", ...names], ["y"], attributes));
  return model({
    opset,
    ...parts,
    outputs: [
      value(
        "y",
        type,
        declared.map(() => null),
      ),
    ],
  });
}

/** The lengths from `least` up that a feed may give an axis: one if it is declared, else any. */
function randomAxis(random, least, mayBeOpen) {
  const draw = () => least + random.pick([0, 0, 1, 1, 2, 3, 4, 7]);
  const length = draw();
  return mayBeOpen && random.chance(0.4)
    ? { declared: random.pick(["n", null]), draw }
    : { declared: length, draw: () => length };
}

/** @param types narrows the choice of types */
export function randomPad(random, { opsets = [4, 6, 7, 8, 9, 10, 11, 12, 13, 18, 19, 21, 25], types } = {}) {
  const opset = random.pick(opsets);
  const type = random.pick(padTypes(opset).filter((each) => !types || types.includes(each)));
  const mode = random.pick(["constant", "reflect", "edge", "wrap"]);
  const rank = random.int(1, 4);
  const amount = () => random.pick([0, 0, 0, 1, 1, 2, 3, -1, -2, -4, rank < 3 ? 11 : 4, rank === 1 ? 60 : 0]);
  const axes = opset >= 18 && random.chance(0.5) ? random.distinct(rank, random.int(1, rank)) : undefined;
  const pairs = random.list(axes?.length ?? rank, () => [amount(), amount()]);
  const pads = [...pairs.map(([before]) => before), ...pairs.map(([, after]) => after)];
  const lengths = random.list(rank, (axis) => {
    const [before, after] = pairs[axes ? axes.indexOf(axis) : axis] ?? [0, 0];
    const keepsOne = Math.max(-before, 0) + Math.max(-after, 0) + 1;
    const least = mode === "constant" ? Math.max(-before - after, random.chance(0.9) ? 1 : 0) : keepsOne;
    return randomAxis(random, least, opset >= 8 || mode !== "constant");
  });

  const number = random.pick([undefined, 1.5, -0.25]);
  let fill = random.chance(0.7)
    ? { ...randomBits(random, type, random.pick([[], [1]])), fed: random.chance(0.3) }
    : undefined;
  if (opset < 11) fill = number && of(type, number);
  const signedAxes = axes?.map((axis) => (random.chance(0.5) ? axis - rank : axis));
  const bytes = assemble(random, {
    opset,
    op: "Pad",
    type,
    declared: lengths.map(({ declared }, axis) => (declared === "n" ? `n${axis}` : declared)),
    operands: opset < 11 ? {} : { pads: of("int64", pads), fill, axes: axes && of("int64", signedAxes) },
    attributes: opset < 11 ? { mode, pads, value: number && float(number) } : { mode },
  });
  const runs = random.list(3, () => {
    const x = randomBits(
      random,
      type,
      lengths.map(({ draw }) => draw()),
    );
    return { feeds: fill?.fed ? { x, fill } : { x }, want: referencePad(x, pairs, { axes, mode, fill }) };
  });
  const without = random.pick([
    ["Pad"],
    ["Pad"],
    [mode === "constant" ? "crop" : mode],
    PAD_FEATURES.filter(() => random.chance(0.5)),
  ]);
  const declared = lengths.map((length) => length.declared);
  return { bytes, without, runs, about: { opset, type, mode, pads, axes, declared, without } };
}

/** The values are such that no order of operations rounds. */
export function randomScan(random, { opsets = [11, 13, 14, 18, 26], types } = {}) {
  const opset = random.pick(opsets);
  const op = opset >= 26 && random.chance(0.7) ? "CumProd" : "CumSum";
  const allowed = ["int32", "int64", "uint32", "uint64", ...(opset < 14 ? ["float32", "float64"] : FLOATS)];
  const type = random.pick(allowed.filter((each) => !types || types.includes(each)));
  const without = random.pick([
    [op],
    [op, "Pad"],
    ["exclusive", "reverse", "Pad"].filter(() => random.chance(0.6)),
  ]);
  const rank = random.int(1, 3);
  const axis = random.int(0, rank - 1);
  const lengths = random.list(rank, (each) => {
    const least = random.pick([0, 1, 1, 1, 1, 1, 1, each === axis ? 30 : 1]);
    return randomAxis(random, least, each !== axis || !without.includes(op));
  });
  const flags = { exclusive: random.int(0, 1), reverse: random.int(0, 1) };
  const declared = lengths.map((length, each) => (length.declared === "n" ? `n${each}` : length.declared));
  const operands = { axis: of(random.pick(["int32", "int64"]), random.pick([axis, axis - rank])) };
  const bytes = assemble(random, { opset, op, type, declared, operands, attributes: flags });
  const runs = random.list(3, () => {
    const dims = lengths.map(({ draw }) => draw());
    const float = () => (op === "CumSum" ? random.int(-9, 9) : random.pick([1, -1, 2, -0.5]));
    const x = FLOATS.includes(type)
      ? tabulate(type, dims, () => (random.chance(0.02) ? random.pick([Infinity, -Infinity]) : float()))
      : randomBits(random, type, dims);
    return { feeds: { x }, want: referenceScan(op.toLowerCase(), x, { axis, ...flags }) };
  });
  return { bytes, without, runs, about: { opset, op, type, axis, ...flags, declared, without } };
}
