// Generates the expression for one node. A Pad or a scan becomes a call of `pad`, `cumsum` or `cumprod` if its
// operands were validated at load time. Otherwise it goes through `createNode`, which validates on each run.

import type { Scalar } from "../../core/types.js";
import type { ProgramNode, ProgramValue } from "../../onnx/program.js";
import type { ConfigValue } from "../../onnx/types.js";
import { shortestFloat } from "../common/shortest-float.js";
import { list } from "../common/text.js";
import { objectLiteral, scalarLiteral, stringLiteral } from "./literals.js";
import type { ModuleScope } from "./module-scope.js";

type Operand = ProgramValue | null | undefined;

function isAtRunTime(value: ConfigValue | undefined): boolean {
  return typeof value === "object" && "input" in value;
}

/** Whether the type and every dim are known, so that loading has checked them. */
function isStatic(operand: Operand): boolean {
  return operand?.type !== undefined && (operand.dims?.every((dim) => typeof dim === "number") ?? false);
}

function directCall(
  name: string,
  args: string[],
  options: [string, string | undefined][],
  scope: ModuleScope,
) {
  scope.needs.add(name);
  const optionsText = objectLiteral(options);
  return `${name}(${[...args, ...(optionsText === "{}" ? [] : [optionsText])].join(", ")})`;
}

function scanCall(
  { opType, config, arguments: [x, axis] }: ProgramNode,
  scope: ModuleScope,
): string | undefined {
  if (!x?.type || !axis || (isAtRunTime(config.axis) && !isStatic(axis))) return undefined;
  const flag = (isSet: unknown) => (isSet ? "true" : undefined);
  return directCall(
    opType.toLowerCase(),
    [scope.read(x)],
    [
      ["axis", isAtRunTime(config.axis) ? `Number(${scope.read(axis)}.data[0])` : String(config.axis)],
      ["exclusive", flag(config.exclusive)],
      ["reverse", flag(config.reverse)],
      ["sequential", flag(scope.sequential && opType === "CumSum")],
    ],
    scope,
  );
}

function pairsCode(pads: ConfigValue | undefined, operand: Operand, scope: ModuleScope): string {
  if (operand && isAtRunTime(pads)) {
    scope.needs.add("pairsOf");
    return `pairsOf(${scope.read(operand)})`;
  }
  const amounts = (pads as readonly Scalar[]).map(scalarLiteral);
  const half = amounts.length / 2;
  return list(amounts.slice(0, half).map((begin, axis) => list([begin, amounts[half + axis]])));
}

/** A fill is written as a value where that keeps its bits, and otherwise stays a tensor. */
function fillCode({ config: { value }, arguments: [x, , operand] }: ProgramNode, scope: ModuleScope) {
  if (value === undefined) return undefined;
  if (operand && (typeof value === "object" || Number.isNaN(value))) return scope.read(operand);
  const isFloat32 = x?.type === "float32" && typeof value === "number";
  return scalarLiteral(isFloat32 ? shortestFloat(value, "float32") : (value as Scalar));
}

function padCall(node: ProgramNode, scope: ModuleScope): string | undefined {
  const { pads, value, axes, mode } = node.config;
  const [x, ...operands] = node.arguments;
  const [padsOperand, valueOperand, axesOperand] = operands;
  if (!x?.type || !x.dims?.length || !operands.every((operand) => !operand || isStatic(operand)))
    return undefined;
  // The node converts a `value` attribute to the data's type, where `pad` would refuse one that does not fit.
  const isPlainFloat = (x.type === "float32" || x.type === "float64") && !Number.isNaN(value);
  if (value !== undefined && !valueOperand && !isPlainFloat) return undefined;
  // `pad` takes amounts up to 2^53, beyond which a config holds BigInts.
  if (Array.isArray(pads) && pads.some((amount) => typeof amount === "bigint")) return undefined;

  const axesCode = () =>
    axesOperand && isAtRunTime(axes)
      ? `Array.from(${scope.read(axesOperand)}.data, Number)`
      : list(axes as Scalar[]);
  return directCall(
    "pad",
    [scope.read(x), pairsCode(pads, padsOperand, scope)],
    [
      ["axes", axes === undefined ? undefined : axesCode()],
      mode === "constant" ? ["value", fillCode(node, scope)] : ["mode", stringLiteral(String(mode))],
    ],
    scope,
  );
}

const DIRECT_CALLS = new Map([
  ["CumSum", scanCall],
  ["CumProd", scanCall],
  ["Pad", padCall],
]);

/** An expression for the node's result, or for a list of its results if `givesList`. */
export function callOf(node: ProgramNode, scope: ModuleScope): { code: string; givesList: boolean } {
  const code = DIRECT_CALLS.get(node.opType)?.(node, scope);
  if (code) return { code, givesList: false };
  const args = node.arguments.map((value) => (value ? scope.read(value) : "undefined"));
  return { code: `${scope.node(node)}.run(${list(args)})`, givesList: true };
}
