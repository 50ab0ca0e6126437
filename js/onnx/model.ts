import { checkOptions, checkRecord } from "../core/arguments.js";
import { Call } from "../core/call.js";
import { typeOfCode } from "../core/data-types.js";
import { perform, wasm } from "../core/engine.js";
import { invalid, ScanpadError } from "../core/error.js";
import type { Operand } from "../core/operand.js";
import { checkOverlaps } from "../core/overlap.js";
import { list, quote } from "../core/show.js";
import { type Out, readOut, Target } from "../core/target.js";
import type { Tensor } from "../types.js";
import type { Handle } from "../wasm/glue.js";
import type { InterfaceJson, ProgramJson, TensorJson } from "./descriptions.js";
import { externalParts } from "./external.js";
import { type Expectation, readFeed } from "./feeds.js";
import { describe, readBytes } from "./files.js";
import { inputInfo, nodeInfo, valueInfo } from "./info.js";
import { Loading, Purpose, readSettings, type Settings } from "./loading.js";
import type { Bytes, Feed, Model, ModelOptions, NodeInfo, RunOptions, ValueInfo } from "./types.js";

const RUN_OPTIONS = ["out"];
const MOST_NAMES_SHOWN = 30;

let finalizer: FinalizationRegistry<Handle> | undefined;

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
        `the model has no ${what} ${quote(name)}; its ${what}s are ${list([...indices.keys()], quote, MOST_NAMES_SHOWN) || "none"}`,
      );
    }
    if (value !== undefined) items[index] = read(value, index);
  }
  return items;
}

export class LoadedModel implements Model {
  readonly inputs: readonly ValueInfo[];
  readonly outputs: readonly ValueInfo[];
  readonly #description: InterfaceJson;
  readonly #expected: readonly Expectation[];
  readonly #inputIndices: Map<string, number>;
  readonly #outputIndices: Map<string, number>;
  readonly #feedsExample: string;
  #handle: Handle | undefined;
  #nodes: readonly NodeInfo[] | undefined;

  /** Takes over the handle. */
  constructor(handle: Handle, description: InterfaceJson) {
    const { inputs, outputs } = description;
    this.inputs = inputs.map(inputInfo);
    this.outputs = outputs.map(valueInfo);
    this.#description = description;
    this.#expected = inputs.map(({ name, type, dims }) => ({
      label: `the input ${quote(name)}`,
      type: typeOfCode(type),
      dims,
    }));
    this.#inputIndices = indexByName(inputs);
    this.#outputIndices = indexByName(outputs);
    this.#feedsExample = list(inputs, ({ name }) => `${quote(name)}: tensor`);
    this.#handle = handle;
    // Cloudflare Workers with an older compatibility date have no finalizers.
    finalizer ??=
      globalThis.FinalizationRegistry && new FinalizationRegistry((dropped) => wasm().freeModel(dropped));
    finalizer?.register(this, handle, this);
  }

  /** The wasm's own descriptions, for the command line. */
  static describe(model: Model, inFull: boolean): InterfaceJson & { program: ProgramJson } {
    const loaded = model as LoadedModel;
    const handle = loaded.#live();
    return {
      ...loaded.#description,
      program: describe([], (exports) => exports.describeModel(handle, inFull)),
    };
  }

  /** Runs on operands in the order of `inputs`, and gives tensors in the order of `outputs`. */
  static run(
    model: LoadedModel,
    feeds: readonly (Operand | undefined)[],
    outs: readonly (Out | undefined)[] = [],
  ): Tensor[] {
    const handle = model.#live();
    const { outputs, strings } = model.#description;
    const overwritesFeed = checkOverlaps(outs, feeds);
    const halves = feeds.find(isFloat16);
    const targets = outputs.map((_, index) => new Target(outs[index], halves));
    const call = new Call(targets, feeds, strings);
    call.checkFeeds();
    perform(call, (exports) =>
      exports.runModel(
        handle,
        targets.every(({ out }) => out),
        overwritesFeed,
      ),
    );
    return targets.map((target) => target.tensor(call));
  }

  #live(): Handle {
    if (this.#handle === undefined) throw new ScanpadError("disposed", "the model has been disposed");
    return this.#handle;
  }

  /** Described on first use, since a long graph's description costs as much as loading it. */
  get nodes(): readonly NodeInfo[] {
    if (!this.#nodes) {
      const { program, strings } = LoadedModel.describe(this, false);
      this.#nodes = program.nodes.map((node) => nodeInfo(node, strings));
    }
    return this.#nodes;
  }

  run(feeds: { readonly [name: string]: Feed | undefined }, options?: RunOptions): Record<string, Tensor> {
    this.#live();
    const { outputs } = this.#description;
    const { out } = checkOptions(options, RUN_OPTIONS);
    checkRecord(feeds, "feeds", this.#feedsExample);
    const operands = byIndex(feeds, this.#inputIndices, "input", (value, index) =>
      readFeed(value, this.#expected[index] as Expectation),
    );
    if (out !== undefined) checkRecord(out, "out", "name: array");
    const outs =
      out &&
      byIndex(out, this.#outputIndices, "output", (value, index) =>
        readOut(value, `out[${quote(outputs[index]?.name ?? "")}]`),
      );
    const results = LoadedModel.run(this, operands, outs);
    // A computed key, unlike assignment, makes "__proto__" an ordinary one.
    if (outputs.length === 1) return { [(outputs[0] as TensorJson).name]: results[0] as Tensor };
    return Object.fromEntries(outputs.map(({ name }, index) => [name, results[index] as Tensor]));
  }

  dispose(): void {
    if (this.#handle === undefined) return;
    finalizer?.unregister(this);
    wasm().freeModel(this.#handle);
    this.#handle = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** float16 outputs take the class of such a feed, so that a Float16Array in gives a Float16Array out. */
function isFloat16(feed: Operand | undefined): boolean {
  return feed?.type.name === "float16";
}

export function loadNow(file: Uint8Array, settings: Settings, purpose: number): LoadedModel {
  const loading = new Loading();
  try {
    const external = externalParts(loading.open(file, settings, purpose), settings.externalData);
    return new LoadedModel(loading.handle, loading.finish(external));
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
  return loadNow(readBytes(bytes, "the model", "; loadModel takes a path or URL"), settings, Purpose.run);
}
