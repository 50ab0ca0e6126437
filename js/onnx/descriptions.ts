// The JSON that ir/describe.cc, inspect.cc and standalone.cc in src/graph write. Flags are 0 or 1.
import type { Enclosure } from "./types.js";

export interface TensorJson {
  name: string;
  /** A type's code, or 0 if unknown. */
  type: number;
  dims?: (number | string)[];
  selector?: string;
}

export interface ValueJson extends TensorJson {
  id: number;
  /** Its name in the node's config, if it is an attribute or an operand such as `pads`. */
  setting?: string;
  /** The elements of a constant, with packed types a byte each and strings as ids. */
  hex?: string;
}

export interface InputJson extends ValueJson {
  position: number;
  optional: number;
}

export interface NodeJson {
  name: string;
  opType: string;
  version: number;
  arguments: (ValueJson | null)[];
  attributes: ValueJson[];
  branches: BlockJson[];
  results: ValueJson[];
}

export interface BlockJson {
  nodes: NodeJson[];
  results: ValueJson[];
  failure?: string;
  failureCode?: number;
}

export interface ProgramJson extends BlockJson {
  /** For each input, its default value, or null if it has none. */
  defaults: (ValueJson | null)[];
}

export interface InterfaceJson {
  inputs: InputJson[];
  outputs: TensorJson[];
  strings: string[];
}

export interface InspectionJson extends InterfaceJson {
  opsets: [domain: string, version: number][];
  /** `captured` is what a node's subgraphs read of the main graph. */
  graph: {
    name: string;
    opType: string;
    inputs: string[];
    outputs: string[];
    captured: string[];
    folded: number;
    invalid?: string;
  }[];
  operators: [opType: string, unsupported: number][];
  /** Each node, followed by the nodes that enclose it, innermost first. */
  nodes: [NodeJson, ...Enclosure[]][];
}

/** Sets of types are masks of their codes. */
export interface OperatorJson {
  name: string;
  versions: { since: number; types: number }[];
  /** `types` is 0 for an input of the operator's T. */
  inputs: { name: string; types: number; since: number; optional: number; variadic: number }[];
  /** `type` is an AttributeProto.AttributeType, and `input` the index of the input that it stands in for. */
  attributes: { name: string; type: number; input: number }[];
}

export interface NodeFileJson {
  opType: string;
  inputs: string[];
  outputs: string[];
}

export interface TensorFileJson {
  name: string;
  strings: string[];
}
