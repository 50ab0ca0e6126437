// The ONNX nodes that do what a call does. Options that ONNX lacks become nodes around the operator.
import type { DataType, Scalar, Tensor } from "scanpad";
import { type ElementType, tensorOf } from "../tensors/elements.js";
import { type Call, padsByAxis } from "./call.js";
import { sourcesOf } from "./sources.js";

/** A node that reads the result of the step before it, and then its constant operands. */
export interface Step {
  readonly opType: string;
  readonly attributes?: Record<string, string | number>;
  /** By name. `undefined` is an optional operand that is left out. */
  readonly operands?: Record<string, Tensor | undefined>;
  /** Whether it reads the model's input too, after those. */
  readonly readsInput?: boolean;
}

export interface Recipe {
  /** None if ONNX has nothing like the call, which the note then says. */
  readonly steps: readonly Step[];
  readonly note?: string;
}

/** TensorProto.DataType's codes for the types that a scan can return. */
const TYPE_CODES: Partial<Record<DataType, number>> = {
  float32: 1,
  uint8: 2,
  int8: 3,
  uint16: 4,
  int16: 5,
  int32: 6,
  int64: 7,
  float16: 10,
  float64: 11,
  uint32: 12,
  uint64: 13,
  bfloat16: 16,
};

const int64s = (values: number[]) => tensorOf("int64", [values.length], values);
const scalar = (type: DataType, value: unknown) => tensorOf(type as ElementType, [], [value as Scalar]);
const cast = (type: DataType): Step => ({ opType: "Cast", attributes: { to: TYPE_CODES[type] ?? 0 } });

function symmetricRecipe(call: Call): Recipe {
  const steps = padsByAxis(call).map(({ axis, before, after }) => {
    const length = call.x.dims[axis] ?? 0;
    const x: Tensor = { type: "int32", data: new Int32Array(length), dims: [length] };
    const indices = sourcesOf({ op: "pad", x, args: { pads: [before, after], mode: "symmetric" } }).flat();
    return { opType: "Gather", attributes: { axis }, operands: { indices: int64s(indices) } };
  });
  return { steps, note: "Pad has no symmetric mode in ONNX.\nFor a fixed shape, Gather does the same." };
}

function padRecipe(call: Call, y: Tensor): Recipe {
  const { mode, value, axes } = call.args;
  if (mode === "symmetric" && y.data.length > 0 && axes?.toString() !== "") return symmetricRecipe(call);
  const amounts = padsByAxis(call);
  const pads = int64s([...amounts.map(({ before }) => before), ...amounts.map(({ after }) => after)]);
  const padWith = (fill: unknown): Step => ({
    opType: "Pad",
    attributes: { mode: mode === "symmetric" ? "constant" : `${mode}` },
    operands: {
      pads,
      value: fill === undefined ? undefined : scalar(y.type, fill),
      axes: axes === undefined ? undefined : int64s(amounts.map(({ axis }) => axis)),
    },
  });
  if (!Array.isArray(value)) return { steps: [padWith(value)] };
  return {
    steps: [padWith(value[0])],
    note: "Pad takes one fill value in ONNX,\nso this uses only the first.",
  };
}

/** One value, or one for each scan in dims that broadcast along the scanned axis. */
function initialTensor({ args: { initial, axis = 0 } }: Call, y: Tensor, type: DataType): Tensor {
  if (!Array.isArray(initial)) return scalar(type, initial);
  return tensorOf(type as ElementType, y.dims.with(Number(axis), 1), initial as Scalar[]);
}

function scanRecipe(call: Call, y: Tensor): Recipe {
  const { op, x, args } = call;
  const isSum = op === "cumsum";
  // ONNX scans no integers under 32 bits. Casting back afterwards wraps in the same way.
  const type = /int(8|16)$/.test(y.type) ? "int32" : y.type;
  const attributes = { ...(args.exclusive && { exclusive: 1 }), ...(args.reverse && { reverse: 1 }) };
  const steps: Step[] = [];
  if (args.skipNaN && x.type.includes("float")) {
    const operands = { identity: scalar(x.type, isSum ? 0 : 1) };
    // Only a NaN differs from itself.
    steps.push({ opType: "Equal", readsInput: true }, { opType: "Not" });
    steps.push({ opType: "Where", operands, readsInput: true });
  }
  if (x.type !== type) steps.push(cast(type));
  if (args.flatten) steps.push({ opType: "Reshape", operands: { shape: int64s([-1]) } });
  for (const axis of [args.axis ?? 0].flat().map(Number)) {
    steps.push({
      opType: isSum ? "CumSum" : "CumProd",
      attributes,
      operands: { axis: scalar("int64", axis) },
    });
    if (args.includeInitial) {
      const pads = int64s(args.reverse ? [0, 1] : [1, 0]);
      steps.push({
        opType: "Pad",
        operands: { pads, value: scalar(type, isSum ? 0 : 1), axes: int64s([axis]) },
      });
    }
  }
  if (args.initial !== undefined) {
    steps.push({ opType: isSum ? "Add" : "Mul", operands: { initial: initialTensor(call, y, type) } });
  }
  if (type !== y.type) steps.push(cast(y.type));
  return { steps };
}

export function recipeFor(call: Call, y: Tensor): Recipe {
  const { op, args } = call;
  if (op === "pad") return padRecipe(call, y);
  if (op !== "cumsum" && op !== "cumprod") return { steps: [], note: `ONNX has no operator like ${op}.` };
  return args.offsets
    ? { steps: [], note: "ONNX has no scan that restarts at offsets." }
    : scanRecipe(call, y);
}
