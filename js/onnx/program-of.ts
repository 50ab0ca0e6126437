// Builds the `Program` of a loaded model, for the command line. None of this is public.
import { errorOf } from "../core/runtime/runtime.js";
import type { Tensor } from "../core/types.js";
import type { BlockJson, NodeJson, ValueJson } from "./descriptions.js";
import { constantOf, inputInfo, nodeInfo, plainValue, valueInfo } from "./info.js";
import { sessionOf } from "./model.js";
import { AttributeType, findOperator } from "./operators.js";
import type { Program, ProgramBlock, ProgramNode, ProgramValue } from "./program.js";
import type { Model } from "./types.js";

/** For each of `model.inputs`, its place among the file's inputs or those selected. */
export function inputPositions(model: Model): number[] {
  return sessionOf(model).description.inputs.map(({ position }) => position);
}

export function programOf(model: Model): Program {
  const program = sessionOf(model).program(true);
  const { inputs, outputs, strings } = sessionOf(model).description;

  const value = (json: ValueJson, source: ValueJson | null | undefined = json): ProgramValue => {
    const constant = source && constantOf(source, strings);
    return { ...valueInfo(json), id: json.id, ...(constant && { constant }) };
  };
  const attribute = (opType: string, json: ValueJson) => {
    const tensor = constantOf(json, strings) as Tensor;
    const type = findOperator(opType)?.attributes.find(({ name }) => name === json.setting)?.type;
    return [
      json.setting,
      type === AttributeType.tensor || type === AttributeType.sparseTensor ? tensor : plainValue(tensor),
    ];
  };
  const node = (json: NodeJson): ProgramNode => ({
    ...nodeInfo(json, strings),
    attributes: Object.fromEntries(json.attributes.map((each) => attribute(json.opType, each))),
    arguments: json.arguments.map((each) => each && value(each)),
    results: json.results.map((each) => value(each)),
    branches: json.branches.map(block),
  });
  const block = ({ nodes, results, failure, failureCode = 0 }: BlockJson): ProgramBlock => ({
    nodes: nodes.map(node),
    results: results.map((each) => value(each)),
    ...(failure && { failure: { code: errorOf(failureCode, failure).code, message: failure } }),
  });

  const main = block(program);
  return {
    nodes: main.nodes,
    results: main.results.map((result, i) => ({ ...result, ...valueInfo(outputs[i] as ValueJson) })),
    inputs: inputs.map((input, i) => ({ ...value(input, program.defaults[i]), ...inputInfo(input) })),
  };
}
