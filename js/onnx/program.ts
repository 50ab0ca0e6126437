// The types that describe a loaded graph, with its constants, to `scanpad compile`. They are not public.
import type { ErrorCode } from "../core/errors/error.js";
import type { Tensor } from "../core/types.js";
import type { AttributeValue, NodeInfo, ValueInfo } from "./types.js";

export interface ProgramValue extends ValueInfo {
  /** Unique in the program. Names are not, since two branches may use the same one. */
  readonly id: number;
  /** The value, if it is known at load time. For an optional input, its default. */
  readonly constant?: Tensor;
}

export interface ProgramNode extends NodeInfo {
  /** What `createNode(opType, { attributes, opset: version })` needs to make this node. */
  readonly attributes: { readonly [name: string]: AttributeValue };
  /** What that node's `run` takes, constants included. `null` is an input left out. */
  readonly arguments: readonly (ProgramValue | null)[];
  readonly results: readonly ProgramValue[];
  /** For If: then, else. They read the values of the enclosing blocks by id. */
  readonly branches: readonly ProgramBlock[];
}

export interface ProgramBlock {
  readonly nodes: readonly ProgramNode[];
  /** Each is a node's result, an input or a constant. In the main block, named as the model's outputs. */
  readonly results: readonly ProgramValue[];
  /** For a branch that cannot succeed: what taking it throws. It then has no nodes or results. */
  readonly failure?: { readonly code: ErrorCode; readonly message: string };
}

export interface Program extends ProgramBlock {
  readonly inputs: readonly ProgramValue[];
}
