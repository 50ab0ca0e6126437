// One operator on its own. It runs as a model of one node, whose inputs are of open type and shape.

import { invalid, ScanpadError } from "../core/errors/error.js";
import { list, quote, show } from "../core/errors/show.js";
import { dataType, type TypeInfo, typesOfMask } from "../core/storage/data-types.js";
import { checkOptions, checkRecord, copyList, readInteger } from "../core/tensor/arguments.js";
import { Handle } from "../core/tensor/handle.js";
import type { Operand } from "../core/tensor/operand.js";
import type { Tensor } from "../core/types.js";
import { attributeMessage } from "./attributes.js";
import type { NodeFileJson, NodeJson, OperatorJson } from "./descriptions.js";
import { describe } from "./engine.js";
import { readFeed } from "./feeds.js";
import { nodeInfo } from "./info.js";
import { readBytes } from "./io/files.js";
import { concat, message } from "./io/protobuf.js";
import { namingWrongFile } from "./io/wrong-file.js";
import { readSettings } from "./loading.js";
import { loadSync } from "./model.js";
import { allOperators, findOperator } from "./operators.js";
import type { Session } from "./session.js";
import type {
  Bytes,
  Feed,
  NodeConfig,
  NodeOptions,
  ParseNodeOptions,
  RunnableNode,
  ValueInfo,
} from "./types.js";

const DEFAULT_OPSET = 27;

/** A NodeProto, and the names of its tensors. An input that is left out is "". */
interface EncodedNode {
  readonly proto: Uint8Array;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

type InputSpec = OperatorJson["inputs"][number];

function specAt({ inputs }: OperatorJson, index: number): InputSpec | undefined {
  return inputs[index] ?? (inputs.at(-1)?.variadic ? inputs.at(-1) : undefined);
}

function requireOperator(opType: unknown): OperatorJson {
  if (typeof opType !== "string")
    throw invalid(`the operator is ${show(opType)}, and must be a name such as "CumSum"`);
  const operator = findOperator(opType);
  if (operator) return operator;
  const names = allOperators().map(({ name }) => name);
  throw new ScanpadError(
    "unsupported",
    `scanpad does not run ${quote(opType)}; it runs ${names.sort().join(", ")}`,
  );
}

/** `names` without repeats and without "", which marks an omitted input. */
function distinct(names: readonly string[]): string[] {
  return [...new Set(names)].filter((name) => name !== "");
}

/**
 * Reads typed inputs first, and then plain numbers and arrays. A plain value becomes int64 where the operator
 * takes indices, and otherwise takes the type of the typed inputs: in Add(float32 x, 1), the 1 is float32.
 */
function readInputs(operator: OperatorJson, names: readonly string[], values: readonly unknown[]): Operand[] {
  const operands = new Map<string, Operand>();
  const isPlain = (value: unknown) => typeof value !== "object" || Array.isArray(value);
  let common: TypeInfo | undefined;
  for (const plain of [false, true]) {
    for (const [index, name] of names.entries()) {
      if (name === "" || isPlain(values[index]) !== plain) continue;
      if (operands.has(name)) {
        if (values[index] === values[names.indexOf(name)]) continue;
        throw invalid(`the node reads ${quote(name)} twice, so both of those inputs must be the same tensor`);
      }
      const allowed = typesOfMask(specAt(operator, index)?.types ?? 0);
      const expected = {
        label: `the input ${quote(name)}`,
        type: allowed.length === 1 ? allowed[0] : undefined,
        dims: undefined,
      };
      const operand = readFeed(
        values[index],
        expected,
        allowed.length === 2 ? dataType("int64") : allowed.length ? undefined : common,
      );
      if (allowed.length === 0) common ??= operand.type;
      operands.set(name, operand);
    }
  }
  return distinct(names).map((name) => operands.get(name) as Operand);
}

interface NodeTemplate {
  readonly operator: OperatorJson;
  readonly options: ReturnType<typeof readNodeOptions>;
  /** Builds the NodeProto for a call with the inputs that `given` marks, or by default with all inputs. */
  encode(given?: readonly boolean[]): EncodedNode;
  /** True for `createNode`, whose errors are "invalid-argument" rather than "invalid-model". */
  readonly fromArguments: boolean;
}

function load({ proto, inputs, outputs }: EncodedNode, { options, fromArguments }: NodeTemplate): Session {
  const infos = (names: readonly string[]) => distinct(names).map((name) => message([1, name]));
  const graph = message([1, proto], [11, infos(inputs)], [12, infos(outputs)]);
  const file = message([1, 10], [7, graph], [8, message([2, options.opset])]);
  try {
    return loadSync(file, readSettings({ sequential: options.sequential }), "runUnfolded");
  } catch (error) {
    throw fromArguments && error instanceof ScanpadError && error.code === "invalid-model"
      ? invalid(error.message)
      : error;
  }
}

interface NodeState {
  readonly template: NodeTemplate;
  /** A model for each set of inputs that has been given. Undefined once it is disposed. */
  variants: Map<string, { session: Session; inputs: readonly string[] }> | undefined;
}

function liveVariants({ variants }: NodeState): NonNullable<NodeState["variants"]> {
  if (!variants) throw new ScanpadError("disposed", "the node has been disposed");
  return variants;
}

class StandaloneNode extends Handle<NodeState> implements RunnableNode {
  readonly name: string;
  readonly opType: string;
  readonly version: number;
  readonly inputs: readonly ValueInfo[];
  readonly outputs: readonly ValueInfo[];
  readonly config: NodeConfig;

  constructor(template: NodeTemplate) {
    const encodedNode = template.encode();
    const session = load(encodedNode, template);
    const info = nodeInfo(session.program(false).nodes[0] as NodeJson, session.description.strings);
    const usual = String(trimmed(encodedNode.inputs.map((name) => name !== "")));
    super({ template, variants: new Map([[usual, { session, inputs: encodedNode.inputs }]]) });
    this.name = info.name;
    this.opType = info.opType;
    this.version = info.version;
    this.inputs = info.inputs.map((input) => {
      const optional =
        template.fromArguments && specAt(template.operator, encodedNode.inputs.indexOf(input.name))?.optional;
      return optional ? { ...input, optional: true } : input;
    });
    this.outputs = info.outputs;
    this.config = info.config;
  }

  run(inputs: readonly (Feed | null | undefined)[]): [Tensor] {
    const state = Handle.stateOf(this);
    const { template } = state;
    liveVariants(state);
    if (!Array.isArray(inputs))
      throw invalid(`the inputs are ${show(inputs)}, and must be a list in the operator's order`);
    const values = copyList(inputs, "the list of inputs");
    const given = trimmed(values.map((value) => value !== undefined && value !== null));
    const key = String(given);
    const encodedNode = liveVariants(state).get(key) ?? template.encode(given);
    // Read first: loading may grow the wasm memory, and so detach a view of it.
    const operands = readInputs(template.operator, encodedNode.inputs, values);
    // A getter on an input may have run the node, or disposed of it.
    const variants = liveVariants(state);
    const variant = variants.get(key) ?? {
      session: load(encodedNode as EncodedNode, template),
      inputs: encodedNode.inputs,
    };
    variants.set(key, variant);
    return variant.session.run(operands) as [Tensor];
  }

  dispose(): void {
    const state = Handle.stateOf(this);
    for (const { session } of state.variants?.values() ?? []) session.dispose();
    state.variants = undefined;
  }
}

function trimmed(given: readonly boolean[]): boolean[] {
  return given.slice(0, given.lastIndexOf(true) + 1);
}

function readNodeOptions({ opset = DEFAULT_OPSET, sequential }: ParseNodeOptions) {
  return { opset: readInteger(opset, "opset", 1), sequential };
}

/**
 * Makes one ONNX operator, to run without a model.
 * @example
 * const op = createNode("CumSum", { attributes: { reverse: 1 }, opset: 14 });
 * const [y] = op.run([Float32Array.of(1, 2, 3), 0]);
 */
export function createNode(opType: string, options?: NodeOptions): RunnableNode {
  const given = checkOptions(options, ["attributes", "opset", "sequential"]);
  const operator = requireOperator(opType);
  const settings = readNodeOptions(given);
  const { attributes = {} } = given;
  checkRecord(attributes, "attributes", "reverse: 1");
  const entries = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const specs = entries.map(([name]) => operator.attributes.find((spec) => spec.name === name));
  const encoded = entries.map(([name, value], i) => attributeMessage(name, value, specs[i]?.type));
  const fixedPart = message([2, "output"], [4, opType], [5, encoded]);

  // If an attribute replaces an input, as Pad's `pads` did before opset 11, that input and later ones are absent.
  const usual = operator.inputs.map(
    ({ since }, index) => since <= settings.opset && !specs.some((spec) => spec && spec.input <= index),
  );
  const encode = (present: readonly boolean[] = usual): EncodedNode => {
    const inputs = present.map((isGiven, index) => {
      const spec = specAt(operator, index);
      return !isGiven ? "" : spec && !spec.variadic ? spec.name : `${spec?.name ?? "input"}_${index}`;
    });
    return { proto: concat([message([1, inputs]), fixedPart]), inputs, outputs: ["output"] };
  };
  return new StandaloneNode({ operator, options: settings, encode, fromArguments: true });
}

/**
 * Makes one ONNX operator from a serialized NodeProto. Its `run` takes the inputs that the node names.
 * @example
 * const [y] = parseNode(nodeProtoBytes, { opset: 14 }).run([x, axis]);
 */
export function parseNode(bytes: Bytes, options?: ParseNodeOptions): RunnableNode {
  const settings = readNodeOptions(checkOptions(options, ["opset", "sequential"]));
  const proto = readBytes(bytes, "the node");
  const { opType, inputs, outputs } = namingWrongFile(proto, "a NodeProto", () =>
    describe<NodeFileJson>([proto], (engine, file) => engine.describeNode(file)),
  );
  const encode = (given?: readonly boolean[]): EncodedNode => {
    if (!given) return { proto, inputs, outputs };
    const missing = inputs.find((name, index) => name !== "" && !given[index]);
    const problem =
      missing === undefined
        ? `${given.filter(Boolean).length} inputs were given`
        : `the input ${quote(missing)} is missing`;
    throw invalid(`${opType} node: ${problem}; the node takes [${list(inputs, quote)}]`);
  };
  return new StandaloneNode({
    operator: requireOperator(opType),
    options: settings,
    encode,
    fromArguments: false,
  });
}
