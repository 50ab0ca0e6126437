// Loads a model in two steps: `open` lists the external data that it needs, and `finish` receives that data.

import { invalid } from "../core/errors/error.js";
import { show } from "../core/errors/show.js";
import { CallContext } from "../core/runtime/call-context.js";
import { putList } from "../core/runtime/mailbox.js";
import { perform } from "../core/runtime/runtime.js";
import { checkOptions, copyList, readDims, readFlag, readRecord } from "../core/tensor/arguments.js";
import { DEFAULT_MAX_BYTES } from "../wasm/generated/abi.js";
import type { Model as EngineModel, MainModule } from "../wasm/generated/glue.cjs";
import type { InspectionJson } from "./descriptions.js";
import { describe, engine } from "./engine.js";
import type { ExternalRange } from "./io/external.js";
import { readBytes } from "./io/files.js";
import { namingWrongFile } from "./io/wrong-file.js";
import { Session } from "./session.js";
import type { ModelOptions } from "./types.js";

export const MODEL_OPTIONS = ["inputs", "outputs", "sequential", "externalData", "inputDims", "maxBytes"];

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

export function readSettings(options: ModelOptions | undefined, names = MODEL_OPTIONS): Settings {
  const given = checkOptions(options, names);
  const { inputs, outputs, sequential, externalData, inputDims, maxBytes = DEFAULT_MAX_BYTES } = given;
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

/** Owns the engine's model until `finish` succeeds or `abandon` is called. */
export class Loading {
  #model!: EngineModel;

  constructor(settings: Settings, purpose: keyof MainModule["Purpose"] = "run") {
    const { inputs, outputs, sequential, inputDims, maxBytes } = settings;
    const { Model, Purpose } = engine();
    const selects = { selectsInputs: inputs !== undefined, selectsOutputs: outputs !== undefined };
    try {
      perform(new CallContext(), () => {
        const model = new Model({ purpose: Purpose[purpose], sequential, maxBytes, ...selects });
        this.#model = model;
        for (const name of inputs ?? []) model.selectInput(name);
        for (const name of outputs ?? []) model.selectOutput(name);
        for (const [name, dims] of inputDims) {
          putList(dims);
          model.fixDims(name, dims.length);
        }
        return 0;
      });
    } catch (error) {
      this.abandon();
      throw error;
    }
  }

  /** Parses the file, and returns the ranges of external data that the selected part reads. */
  open(file: Uint8Array): ExternalRange[] {
    return namingWrongFile(file, "an ONNX model", () =>
      describe([file], (_, hostFile) => this.#model.open(hostFile)),
    );
  }

  /** `external` has the bytes of each range that `open` gave. */
  finish(external: readonly Uint8Array[]): Session {
    return new Session(
      this.#model,
      describe(external, () => this.#model.finish()),
    );
  }

  /** Describes the file without loading it. Call this instead of `open` and `finish`. */
  inspect(file: Uint8Array): InspectionJson {
    return namingWrongFile(file, "an ONNX model", () =>
      describe([file], (_, hostFile) => this.#model.inspect(hostFile)),
    );
  }

  abandon(): void {
    this.#model?.delete();
  }
}
