// The two steps of loading. Between them, the caller finds the external data.
import { checkOptions, checkRecord, copyList, readDims, readFlag } from "../core/arguments.js";
import { Call } from "../core/call.js";
import { wasm } from "../core/engine.js";
import { invalid } from "../core/error.js";
import { quote, show } from "../core/show.js";
import type { Handle } from "../wasm/glue.js";
import type { ExternalRange, InspectionJson, InterfaceJson } from "./descriptions.js";
import { describe, readBytes } from "./files.js";
import type { ModelOptions } from "./types.js";

/** As Purpose in src/graph/options.h. */
export const Purpose = { run: 0, runUnfolded: 1 } as const;

export const MODEL_OPTIONS = ["inputs", "outputs", "sequential", "externalData", "inputDims", "maxBytes"];
const DEFAULT_MAX_BYTES = 2 ** 31;

/** Options that have been checked and copied. */
export interface Settings {
  readonly inputs: readonly string[] | undefined;
  readonly outputs: readonly string[] | undefined;
  readonly sequential: boolean;
  readonly externalData: ReadonlyMap<string, Uint8Array>;
  readonly inputDims: ReadonlyMap<string, number[]>;
  readonly maxBytes: number;
}

function readNames(names: unknown, label: string): string[] | undefined {
  if (names === undefined) return undefined;
  const copy = Array.isArray(names) ? copyList(names, label) : undefined;
  if (copy?.every((name) => typeof name === "string")) return copy;
  throw invalid(`${label} is ${show(names)}, and must be a list of tensor names`);
}

function readRecord<T>(
  record: unknown,
  label: string,
  exampleContent: string,
  read: (value: unknown, label: string) => T,
): Map<string, T> {
  if (record === undefined) return new Map();
  checkRecord(record, label, exampleContent);
  return new Map(
    Object.entries(record as object).map(([key, value]) => [key, read(value, `${label}[${quote(key)}]`)]),
  );
}

export function readSettings(options: ModelOptions | undefined, names = MODEL_OPTIONS): Settings {
  const {
    inputs,
    outputs,
    sequential,
    externalData,
    inputDims,
    maxBytes = DEFAULT_MAX_BYTES,
  } = checkOptions(options, names);
  if (!(maxBytes === Infinity || (Number.isInteger(maxBytes) && maxBytes >= 0))) {
    throw invalid(`maxBytes is ${show(maxBytes)}, and must be a whole number of bytes`);
  }
  return {
    inputs: readNames(inputs, "inputs"),
    outputs: readNames(outputs, "outputs"),
    sequential: readFlag(sequential, "sequential"),
    externalData: readRecord(externalData, "externalData", '"model.onnx.data": bytes', readBytes),
    inputDims: readRecord(inputDims, "inputDims", "x: [1, 3, 224, 224]", readDims),
    maxBytes: Math.min(maxBytes, Number.MAX_SAFE_INTEGER),
  };
}

/** Owns the wasm's model until `finish` succeeds or `abandon` is called. */
export class Loading {
  readonly handle: Handle = wasm().newModel();

  #fixDims(call: Call, inputDims: Settings["inputDims"]): void {
    for (const [name, dims] of inputDims) {
      call.putList(dims);
      wasm().fixDims(this.handle, name, dims.length);
    }
  }

  /** In place of `open` and `finish`. */
  inspect(file: Uint8Array, { inputDims, maxBytes }: Settings): InspectionJson {
    const call = new Call([]);
    return describe(
      [file],
      (exports) => {
        this.#fixDims(call, inputDims);
        return exports.inspectModel(this.handle, file.length, maxBytes);
      },
      call,
    );
  }

  /** Gives the external data that is needed. */
  open(file: Uint8Array, settings: Settings, purpose: number): ExternalRange[] {
    const { inputs, outputs, sequential, inputDims, maxBytes } = settings;
    const flags = (inputs ? 1 : 0) | (outputs ? 2 : 0) | (sequential ? 4 : 0);
    const call = new Call([]);
    return describe(
      [file],
      (exports) => {
        for (const name of inputs ?? []) exports.selectTensor(this.handle, false, name);
        for (const name of outputs ?? []) exports.selectTensor(this.handle, true, name);
        this.#fixDims(call, inputDims);
        return exports.openModel(this.handle, file.length, purpose, flags, maxBytes);
      },
      call,
    );
  }

  /** `external` has the bytes of each range that `open` gave. */
  finish(external: readonly Uint8Array[]): InterfaceJson {
    return describe(external, (exports) => exports.finishModel(this.handle));
  }

  abandon(): void {
    wasm().freeModel(this.handle);
  }
}
