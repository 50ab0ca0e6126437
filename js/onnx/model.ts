// The public Model class, which maps named feeds and results to the session's positional ones.

import { invalid } from "../core/errors/error.js";
import { list, quote } from "../core/errors/show.js";
import { typeOfCode } from "../core/storage/data-types.js";
import { checkOptions, checkRecord } from "../core/tensor/arguments.js";
import { Handle } from "../core/tensor/handle.js";
import { release } from "../core/tensor/operand.js";
import { readOut } from "../core/tensor/target.js";
import type { Tensor } from "../core/types.js";
import type { TensorJson } from "./descriptions.js";
import { type DeclaredInput, readFeed } from "./feeds.js";
import { inputInfo, nodeInfo, valueInfo } from "./info.js";
import { externalParts } from "./io/external.js";
import { readBytes } from "./io/files.js";
import { Loading, readSettings, type Settings } from "./loading.js";
import type { Session } from "./session.js";
import type { Bytes, Feed, Model, ModelOptions, NodeInfo, RunOptions, ValueInfo } from "./types.js";

const RUN_OPTIONS = ["out"];
const MAX_NAMES_SHOWN = 30;

function indexByName(values: readonly { name: string }[]): Map<string, number> {
  return new Map(values.map(({ name }, index) => [name, index]));
}

/** Puts each value of `record` at the index of its name. */
function byIndex<T>(
  record: object,
  indices: Map<string, number>,
  what: string,
  read: (value: unknown, index: number) => T,
): (T | undefined)[] {
  const items: (T | undefined)[] = [];
  for (const name of Object.keys(record)) {
    const value: unknown = Reflect.get(record, name);
    const index = indices.get(name);
    if (index === undefined) {
      throw invalid(
        `the model has no ${what} ${quote(name)}; its ${what}s are ${list([...indices.keys()], quote, MAX_NAMES_SHOWN) || "none"}`,
      );
    }
    if (value !== undefined) items[index] = read(value, index);
  }
  return items;
}

interface ModelState {
  readonly session: Session;
  readonly expected: readonly DeclaredInput[];
  readonly outLabels: readonly string[];
  readonly inputIndices: Map<string, number>;
  readonly outputIndices: Map<string, number>;
  readonly feedsExample: string;
  nodes: readonly NodeInfo[] | undefined;
}

export class LoadedModel extends Handle<ModelState> implements Model {
  readonly inputs: readonly ValueInfo[];
  readonly outputs: readonly ValueInfo[];

  constructor(session: Session) {
    const { inputs, outputs } = session.description;
    super({
      session,
      expected: inputs.map(({ name, type, dims }) => ({
        label: `the input ${quote(name)}`,
        type: typeOfCode(type),
        dims,
      })),
      outLabels: outputs.map(({ name }) => `out[${quote(name)}]`),
      inputIndices: indexByName(inputs),
      outputIndices: indexByName(outputs),
      feedsExample: list(inputs, ({ name }) => `${quote(name)}: tensor`),
      nodes: undefined,
    });
    this.inputs = inputs.map(inputInfo);
    this.outputs = outputs.map(valueInfo);
  }

  /** Described on first use, since a long graph's description costs as much as loading it. */
  get nodes(): readonly NodeInfo[] {
    const state = Handle.stateOf(this);
    const { session } = state;
    state.nodes ??= session.program(false).nodes.map((node) => nodeInfo(node, session.description.strings));
    return state.nodes;
  }

  run(feeds: { readonly [name: string]: Feed | undefined }, options?: RunOptions): Record<string, Tensor> {
    const state = Handle.stateOf(this);
    const { session, expected, outLabels } = state;
    session.live();
    const { out } = checkOptions(options, RUN_OPTIONS);
    checkRecord(feeds, "feeds", state.feedsExample);
    const operands = byIndex(feeds, state.inputIndices, "input", (value, index) =>
      readFeed(value, expected[index] as DeclaredInput),
    );
    if (out !== undefined) checkRecord(out, "out", "name: array");
    const outs =
      out &&
      byIndex(out, state.outputIndices, "output", (value, index) =>
        readOut(value, outLabels[index] as string),
      );
    // A getter on a feed may have disposed of the model.
    session.live();
    const results = session.run(operands, outs);
    for (const operand of operands) release(operand);
    const { outputs } = session.description;
    // A computed key, unlike assignment, makes "__proto__" an ordinary one.
    if (outputs.length === 1) return { [(outputs[0] as TensorJson).name]: results[0] as Tensor };
    return Object.fromEntries(outputs.map(({ name }, index) => [name, results[index] as Tensor]));
  }

  dispose(): void {
    Handle.stateOf(this).session.dispose();
  }
}

export function sessionOf(model: Model): Session {
  return Handle.stateOf(model as LoadedModel).session;
}

export function loadSync(file: Uint8Array, settings: Settings, purpose?: "runUnfolded"): Session {
  const loading = new Loading(settings, purpose);
  try {
    return loading.finish(externalParts(loading.open(file), settings.externalData));
  } catch (error) {
    loading.abandon();
    throw error;
  }
}

/**
 * Loads an ONNX model from its bytes. It is the synchronous form of `loadModel`.
 * @example
 * const part = parseModel(bytes, { inputs: ["mask"], outputs: ["cumsum"] });
 */
export function parseModel(bytes: Bytes, options?: ModelOptions): Model {
  const settings = readSettings(options);
  const file = readBytes(bytes, "the model", "; loadModel takes a path or URL");
  return new LoadedModel(loadSync(file, settings));
}
