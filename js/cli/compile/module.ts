// A loaded model as the text of an ES module.
import { arrayFormatOf, dataType } from "../../library.js";
import type { Program, ProgramValue } from "../../onnx/program.js";
import { list } from "../common/text.js";
import { indent, objectLiteral, scalarLiteral, stringLiteral } from "./literals.js";
import { ModuleScope } from "./module-scope.js";
import { bodyOf } from "./statements.js";
import { functionsFor, importsFor } from "./support.js";

function inputLine(input: ProgramValue, scope: ModuleScope): string {
  const { name, type, dims, optional } = input;
  const { arrays = [], entries } = type ? arrayFormatOf(dataType(type)) : {};
  const fields = objectLiteral([
    ["name", stringLiteral(name)],
    ["type", type && stringLiteral(type)],
    ["dims", dims && list(dims.map(scalarLiteral))],
    ["arrays", arrays.length > 0 ? list(arrays.map((array) => array.name)) : undefined],
    ["entries", entries?.toString()],
    ["default", optional && scope.defaultOf(input)],
  ]);
  return `${fields},`;
}

function nodeLines({ nodeKeys }: ModuleScope): string[] {
  if (nodeKeys.size === 0) return [];
  const members = [...nodeKeys].map(([call, key]) => `${key}: ${call},`);
  return [
    "// Made by the first call, so that importing this module does not start the WebAssembly.",
    "let nodes;",
    "const createNodes = () => ({",
    ...indent(members),
    "});",
  ];
}

/** The module's source text, as blocks to be joined by blank lines. */
export function moduleOf(program: Program, sequential: boolean): string[] {
  const scope = new ModuleScope(sequential);
  const body = bodyOf(program, scope);
  const inputs = program.inputs.map((input) => inputLine(input, scope));
  const paragraphs = [
    importsFor(scope.needs),
    scope.constants,
    ["const INPUTS = [", ...indent(inputs), "];"],
    nodeLines(scope),
    ["export function forward(feeds) {", ...indent(body), "}"],
    ["// Nothing below depends on the model."],
    ...functionsFor(scope.needs).map((text) => [text]),
  ];
  return paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
}
