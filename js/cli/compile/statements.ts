// The body of `forward`: one statement for each node.
import type { Program, ProgramBlock, ProgramNode, ProgramValue } from "../../onnx/program.js";
import { list, typeAndDims } from "../common/text.js";
import { callOf } from "./calls.js";
import { commentText, indent, objectLiteral, stringLiteral } from "./literals.js";
import type { ModuleScope } from "./module-scope.js";

function assignment(
  values: readonly ProgramValue[],
  code: string,
  givesList: boolean,
  scope: ModuleScope,
): string {
  const variables = values.map((value) => scope.define(value));
  const names = variables.map(({ name }) => name);
  const target = givesList ? list(names) : names.join();
  const locals = variables.filter(({ isLocal }) => isLocal).map(({ name }) => name);
  if (locals.length === names.length) return `const ${target} = ${code};`;
  return `${locals.length > 0 ? `let ${locals.join(", ")}; ` : ""}${target} = ${code};`;
}

/**
 * An expression for each of the block's results. Every result owns its memory, so one that the block
 * did not compute, or gives twice, is copied.
 */
function resultsOf({ nodes, results }: ProgramBlock, scope: ModuleScope): string[] {
  const computed = new Set(nodes.flatMap((node) => node.results.map(({ id }) => id)));
  return results.map((value) => {
    if (computed.delete(value.id)) return scope.read(value);
    scope.needs.add("copyOf");
    return `copyOf(${scope.read(value)})`;
  });
}

function throwStatement({ code, message }: { code: string; message: string }): string {
  return `throw new ScanpadError(${stringLiteral(code)}, ${stringLiteral(message)});`;
}

function ifStatement(
  { arguments: [condition], results, branches }: ProgramNode,
  scope: ModuleScope,
): string[] {
  const variables = results.map((value) => scope.define(value));
  const locals = variables.filter(({ isLocal }) => isLocal).map(({ name }) => name);
  const [whenTrue = [], whenFalse = []] = branches.map((branch) => {
    if (branch.failure) return indent([throwStatement(branch.failure)]);
    const statements = statementsOf(branch, scope);
    const assignments = resultsOf(branch, scope).map((code, index) => `${variables[index]?.name} = ${code};`);
    return indent([...statements, ...assignments]);
  });
  scope.needs.add("isTrue");
  return [
    ...(locals.length > 0 ? [`let ${locals.join(", ")};`] : []),
    `if (isTrue(${condition && scope.read(condition)})) {`,
    ...whenTrue,
    "} else {",
    ...whenFalse,
    "}",
  ];
}

function statementsOf({ nodes }: ProgramBlock, scope: ModuleScope): string[] {
  return nodes.flatMap((node) => {
    if (node.opType === "If") return ifStatement(node, scope);
    const { code, givesList } = callOf(node, scope);
    const remark = commentText(node.results.map(typeAndDims).join(", "));
    return `${assignment(node.results, code, givesList, scope)} // ${remark}`;
  });
}

export function bodyOf(program: Program, scope: ModuleScope): string[] {
  const feeds = assignment(program.inputs, "readFeeds(feeds, INPUTS)", true, scope);
  const statements = statementsOf(program, scope);
  const results = resultsOf(program, scope);
  return [
    ...(scope.hasSpilled ? ["const values = [];"] : []),
    feeds,
    ...(scope.nodeKeys.size > 0 ? ["nodes ??= createNodes();"] : []),
    ...statements,
    `return ${objectLiteral(new Map(program.results.map(({ name }, index) => [name, results[index]])))};`,
  ];
}
