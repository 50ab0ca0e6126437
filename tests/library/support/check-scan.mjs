// Checks one scan against the scalar reference, by every route to the kernels.
import { cummax, cummin, cumprod, cumsum } from "scanpad";
import { assertClose, assertSameBits, assertSameValues, show } from "../../support/assertions.mjs";
import {
  bitsOf,
  countOf,
  encoderOf,
  isFloat,
  randomBits,
  tabulate,
  typeCode,
} from "../../support/elements.mjs";
import { model, node, tensor, value } from "../../support/onnx.mjs";
import { referenceScan } from "../../support/reference.mjs";
import { runOnce } from "./one-node.mjs";
import { copyOf, IN_PLACE_ROUTES, ROUTES } from "./routes.mjs";

export const SCANS = { cumsum, cumprod };
export const EXTREMA = { cummax, cummin };
export const ALL_SCANS = { ...SCANS, ...EXTREMA };

/** The same scan as a model's run, with a Cast if it widens and a node for each axis. */
function throughModel(name, x, { axis, type = x.type, exclusive, reverse, sequential }, axisIsFed) {
  const axes = [axis].flat();
  const attributes = { exclusive: Number(exclusive ?? 0), reverse: Number(reverse ?? 0) };
  const opType = name === "cumsum" ? "CumSum" : "CumProd";
  const cast = type === x.type ? [] : [node("Cast", ["x"], ["step0"], { to: typeCode(type) })];
  const source = (index) => (index === 0 && cast.length === 0 ? "x" : `step${index}`);
  const scans = axes.map((_, at) => node(opType, [source(at), `axis${at}`], [source(at + 1)], attributes));
  const y = source(axes.length);
  const bytes = model({
    opset: 26,
    inputs: [
      value("x", x.type, x.dims),
      ...(axisIsFed ? axes.map((_, at) => value(`axis${at}`, "int32", [])) : []),
    ],
    initializers: axisIsFed ? [] : axes.map((each, at) => tensor(`axis${at}`, "int64", [], [each])),
    nodes: [...cast, ...scans],
    outputs: [y],
  });
  const fed = axisIsFed ? Object.fromEntries(axes.map((each, at) => [`axis${at}`, each])) : {};
  return (input, out) =>
    runOnce({ bytes, feeds: { ...fed, x: input } }, { sequential, out: out && { [y]: out } })[y];
}

/** Input on which every order of the operations gives the same result, or else one that rounds. */
function numbersFor(random, name, type, dims, { rounds, toFloat }) {
  if (name in EXTREMA && (isFloat(type) || random.chance(0.5))) {
    // A walk, which sets new records all along, in both directions.
    let level = type.startsWith("uint") ? 128 : 0;
    return tabulate(type, dims, () => (level += random.int(-3, 3)));
  }
  if (name in EXTREMA) return randomBits(random, type, dims);
  if (type === "bool" && name === "cumprod") return tabulate(type, dims, () => random.chance(0.98));
  if (type === "bool") return randomBits(random, type, dims);
  if (name === "cumprod" && toFloat) {
    const factors = isFloat(type) ? [0.75, 4 / 3, -1, 1.01, 1 / 1.01, 1, 1, 1] : [1, 1, 1, 1, 1, 1, 1, 3];
    return tabulate(type, dims, () => random.pick(factors));
  }
  // Odd factors, because a wrapping product of even ones is soon zero.
  if (name === "cumprod")
    return tabulate(type, dims, () => (random.bits() | 1) * (2 * random.int(0, 999) + 1));
  if (!toFloat || (rounds && !isFloat(type))) return randomBits(random, type, dims);
  if (rounds) return tabulate(type, dims, () => random.fraction() * 2 - 1);
  return tabulate(type, dims, () => random.int(type.startsWith("uint") ? 0 : -3, 3));
}

/** The same, with NaNs where they are to be skipped, and at times one for a maximum or a minimum to spread. */
function inputFor(random, name, type, dims, kind, skipNaN) {
  const x = numbersFor(random, name, type, dims, kind);
  const count = skipNaN ? Math.ceil(x.data.length / 5) : name in EXTREMA ? random.int(0, 1) : 0;
  for (let i = 0; i < count && isFloat(type); i++)
    x.data[random.int(0, x.data.length - 1)] = encoderOf(type)(NaN);
  return x;
}

/**
 * Runs the scan `name` on random input. A float sum in the default order has no single right answer, so
 * it meets the reference on small integers, and the routes meet each other on input that rounds.
 * @param routeCount how many routes to pick at random
 */
export function checkScan(random, { name = "cumsum", from, dims, ...options }, routeCount = Infinity) {
  const label = `${name} of ${from} [${dims}] with ${show(options)}`;
  const type = options.type ?? from;
  const toFloat = isFloat(type);
  const direct = (input, out) => ALL_SCANS[name](input, { ...options, out });

  const x = inputFor(random, name, from, dims, { rounds: true, toFloat }, options.skipNaN);
  const before = copyOf(x);
  const y = direct(x);
  if (name === "cumsum" && toFloat && !options.sequential) {
    const exact = inputFor(random, name, from, dims, { rounds: false, toFloat }, options.skipNaN);
    assertClose(direct(exact), referenceScan(name, exact, options), label);
  } else {
    const compare = options.sequential ? assertSameValues : assertClose;
    compare(y, referenceScan(name, x, options), label);
  }

  const keepsShape = type === from && !options.includeInitial && !options.flatten;
  const routes = Object.entries({ ...ROUTES, ...(keepsShape && IN_PLACE_ROUTES) });
  const runs = routes.map(([route, run]) => [route, () => run(direct, x, y)]);
  const isOnnx = name in SCANS && (toFloat || bitsOf(type) >= 32) && options.initial === undefined;
  if (isOnnx && !options.includeInitial && !options.flatten && !options.skipNaN && !options.offsets) {
    const [route, run] = random.pick(routes.slice(0, Object.keys(ROUTES).length));
    runs.push(
      ["a model", () => throughModel(name, x, options, false)(x)],
      ["a model that is fed its axes", () => throughModel(name, x, options, true)(x)],
      [`a model and ${route}`, () => run(throughModel(name, x, options, false), x, y)],
    );
  }
  for (const index of random.distinct(runs.length, Math.min(routeCount, runs.length))) {
    const [route, run] = runs[index];
    assertSameValues(run(), y, `${label}, through ${route}`);
  }
  assertSameBits(x, before, `the input of ${label}`);
}

/** Random values for the options that go with any axis and type. */
export function randomScanOptions(random, axis) {
  const [lag] = random.pick([[], [], ["exclusive"], ["includeInitial"]]);
  return {
    ...(lag && { [lag]: true }),
    ...(random.chance(0.5) && { reverse: true }),
    ...(random.chance(0.25) && { sequential: true }),
    ...([axis].flat().length === 1 && random.chance(0.2) && { initial: random.pick([1, 3, 7]) }),
  };
}

/** Offsets of segments that are empty, short or long, in any kind of array that holds them. */
export function randomOffsets(random, length, longest = random.pick([2, 20, 20, 400, length + 1])) {
  const offsets = [0];
  while (offsets.at(-1) < length || random.chance(0.3))
    offsets.push(Math.min(length, offsets.at(-1) + random.int(0, longest)));
  const narrowest = length < 128 ? [Int8Array, Uint8Array] : length < 2 ** 16 ? [Uint16Array] : [];
  const Kind = random.pick([Array, Int32Array, Uint32Array, BigInt64Array, BigUint64Array, ...narrowest]);
  return Kind.from(offsets, Kind.name.startsWith("Big") ? BigInt : Number);
}

/** An initial value for each scan along `axis`: a plain array, a typed one or a tensor. */
export function randomInitials(random, type, dims, axis) {
  const scans = dims.toSpliced(axis, 1);
  const values = random.list(countOf(scans), () =>
    random.int(type === "bool" ? 0 : 1, type === "bool" ? 1 : 9),
  );
  const tensor = tabulate(type, scans, (index) => values[index]);
  return random.pick([values, tensor, isFloat(type) && bitsOf(type) === 16 ? values : tensor.data]);
}
