/// <reference lib="esnext.disposable" preserve="true" />
import type { DataType, Input, Output, Scalar, Tensor } from "../core/types.js";

/** A tensor of a graph, as far as it is known before running. */
export interface ValueInfo {
  readonly name: string;
  /** Absent where the file leaves it open. */
  readonly type?: DataType;
  /** Absent where the rank is open. A symbolic dim is a string: `"batch"`, `"height + 2"`, or `"?"`. */
  readonly dims?: readonly (number | string)[];
  /** Marks an input that has a default. */
  readonly optional?: true;
  /** What to put in `inputs` or `outputs` in place of `name`, where several subgraphs use that name. */
  readonly selector?: string;
}

/**
 * An attribute or operand: its value where that is known at load time, and otherwise the name of
 * the tensor that brings it. Integers are numbers up to 2^53 and BigInts beyond. A complex, float8
 * or float4 fill is a one-element tensor.
 */
export type ConfigValue = Scalar | readonly Scalar[] | Tensor | { readonly input: string };

/**
 * A node's attributes and operands, by their ONNX names. A scan has `axis`, `exclusive` and
 * `reverse`. A Pad has `mode` and `pads` (all begins, then all ends), and `value` and `axes` if given.
 */
export type NodeConfig = { readonly [name: string]: ConfigValue };

/** A node that others are inside of: an If, Loop or Scan, or the call of one of the model's functions. */
export interface Enclosure {
  /** For a call, the function's domain and name: `local.Border`. */
  readonly opType: string;
  /** Its name or, if it has none, that of its first output. */
  readonly name: string;
  /** The attribute that holds the subgraph, such as `then_branch`. Absent for a call. */
  readonly subgraph?: string;
}

/** A node after folding. */
export interface NodeInfo {
  readonly name: string;
  readonly opType: string;
  /** The version of the operator that the model's opset selects. */
  readonly version: number;
  /** The tensors that it reads, less the operands whose values are in `config`. */
  readonly inputs: readonly ValueInfo[];
  readonly outputs: readonly ValueInfo[];
  readonly config: NodeConfig;
  /** From `inspectModel`, for a node outside the main graph: what it is inside of, outermost first. */
  readonly within?: readonly Enclosure[];
}

/** A tensor for a model or node. A bare array or scalar is read by the declared type and shape. */
export type Feed = Input | Scalar;

export interface RunOptions {
  /** Arrays or tensors that take the results, by output name. */
  readonly out?: { readonly [name: string]: Output } | undefined;
}

/**
 * A loaded model.
 * @example
 * const { y } = model.run({ x: { data: Float32Array.of(1, 2, 3, 4), dims: [2, 2] } });
 */
export interface Model extends Disposable {
  /** Those with a default come last. */
  readonly inputs: readonly ValueInfo[];
  readonly outputs: readonly ValueInfo[];
  /** What is left to run after folding. */
  readonly nodes: readonly NodeInfo[];
  run(feeds: { readonly [name: string]: Feed | undefined }, options?: RunOptions): Record<string, Tensor>;
  /** Frees the model now. Otherwise a finalizer does, some time after it is dropped. */
  dispose(): void;
}

/**
 * One operator, ready to run.
 * @example
 * const [y] = createNode("CumSum").run([Float32Array.of(1, 2, 3), 0]);
 */
export interface RunnableNode extends NodeInfo, Disposable {
  /** Inputs go in the operator's order, with `undefined` for an optional one that is left out. */
  run(inputs: readonly (Feed | null | undefined)[]): [Tensor];
  dispose(): void;
}

/** The bytes of a file. */
export type Bytes = ArrayBufferLike | ArrayBufferView;

export interface InspectOptions {
  /**
   * Concrete dims by input name, to fold shape arithmetic with. `inspectModel` also takes the name of a
   * computed tensor, such as the result of an operator that scanpad does not know.
   */
  readonly inputDims?: { readonly [name: string]: readonly number[] } | undefined;
}

export interface ModelOptions extends InspectOptions {
  /** Tensors to feed in place of the graph's inputs. They may be intermediate or nested ones. */
  readonly inputs?: readonly string[] | undefined;
  /** Tensors to compute in place of the graph's outputs. */
  readonly outputs?: readonly string[] | undefined;
  /** Add floats strictly in axis order, as onnxruntime does. */
  readonly sequential?: boolean | undefined;
  /** External data files, by the location that the model gives. */
  readonly externalData?: { readonly [location: string]: Bytes } | undefined;
  /** The most memory that one load or run may take. Default 2 GiB. */
  readonly maxBytes?: number | undefined;
}

export type AttributeValue = Scalar | Input;

export interface ParseNodeOptions {
  /** Default 27. */
  readonly opset?: number | undefined;
  /** Add floats strictly in axis order, as onnxruntime does. */
  readonly sequential?: boolean | undefined;
}

export interface NodeOptions extends ParseNodeOptions {
  readonly attributes?: { readonly [name: string]: AttributeValue | undefined } | undefined;
}

/** A node of the main graph as the file has it. */
export interface FileNode {
  readonly name: string;
  /** With its domain in front unless that is the standard one: `com.microsoft.Gelu`. */
  readonly opType: string;
  /** Tensor names, those that its subgraphs read included. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  /** Whether loading removes it: its result is constant, equals its input, or is never read. */
  readonly folded: boolean;
  /** Why the node is not valid, or cannot succeed on the dims that reach it. Absent for most nodes. */
  readonly invalid?: string;
}

/** What `inspectModel` finds. */
export interface ModelSummary {
  /** Version by domain. The standard domain is `"ai.onnx"`. */
  readonly opsets: { readonly [domain: string]: number };
  readonly inputs: readonly ValueInfo[];
  readonly outputs: readonly ValueInfo[];
  /** How often each operator occurs, in subgraphs and in each call of a function too. */
  readonly operators: { readonly [opType: string]: number };
  /** The operators that scanpad cannot run. */
  readonly unsupported: readonly string[];
  /** Every CumSum, CumProd and Pad, in subgraphs and in each call of a function too. */
  readonly nodes: readonly NodeInfo[];
  readonly graph: readonly FileNode[];
}
