// Hands a file and options to the rewriting module. bindings/rewrite.cc is the other side.

import { invalid, ScanpadError } from "../core/errors/error.js";
import { show } from "../core/errors/show.js";
import { CallContext } from "../core/runtime/call-context.js";
import { link, perform, takeReply } from "../core/runtime/runtime.js";
import { classFor } from "../core/storage/arrays.js";
import { dataType } from "../core/storage/data-types.js";
import { checkOptions, copyList, readChoice, readDims, readRecord } from "../core/tensor/arguments.js";
import { Target } from "../core/tensor/target.js";
import type { ExternalRange } from "../onnx/io/external.js";
import { readBytes } from "../onnx/io/files.js";
import { message } from "../onnx/io/protobuf.js";
import { namingWrongFile } from "../onnx/io/wrong-file.js";
import { TASK_FIND_EXTERNAL_DATA, TASK_FIND_PROBLEMS, TASK_REWRITE } from "../wasm/generated/abi.js";
import { rewriteModule } from "../wasm/rewrite.js";
import { FEATURES, TARGETS } from "./features.js";
import type { RewriteOptions, RewriteResult } from "./types.js";

/** A node that a back end may reject, miscompute or leave to the CPU. */
export type Problem = RewriteResult["changes"][number];

/** A tensor whose dims would resolve a node. Each dim is a number or a name, as text. */
export interface OpenTensor {
  name: string;
  dims?: string[];
}

/** What src/rewrite/report.cc writes. */
interface ReportJson extends Pick<RewriteResult, "changes" | "notes"> {
  remaining: (Omit<RewriteResult["remaining"][number], "inputs"> & { open: OpenTensor[] })[];
}

/** Gives the bytes of one range of external data, or throws the ScanpadError that says why not. */
export type ReadRange = (range: ExternalRange) => Uint8Array | undefined;

const HASH_SECRET = 2 + Math.floor(Math.random() * 2 ** 30);

function readWithout(names: unknown = []): number[] {
  if (!Array.isArray(names))
    throw invalid(`without is ${show(names)}, and must be a list such as ["reflect"]`);
  return copyList(names, "without").map((name = null, i) => readChoice(name, FEATURES, `without[${i}]`));
}

const isMissingFile = ({ cause }: ScanpadError) =>
  (cause as { files?: { missing: boolean }[] } | undefined)?.files?.[0]?.missing === true;

export class Rewriter {
  readonly externalData: ReadonlyMap<string, Uint8Array>;
  private readonly file: Uint8Array;
  private readonly inputDims: ReadonlyMap<string, readonly number[]>;
  private readonly without: readonly number[];
  private readonly target: readonly number[];
  private externalBytes: Uint8Array[] = [];
  /** Why data files that exist could not be used. These are reported only if an operand stays unknown. */
  private readonly dataErrors = new Set<string>();

  constructor(bytes: unknown, options: RewriteOptions | undefined) {
    const { inputDims, without, target, externalData } = checkOptions(options, [
      "inputDims",
      "without",
      "target",
      "externalData",
    ]);
    this.inputDims = readRecord(inputDims, "inputDims", "x: [1, 3, 224, 224]", readDims);
    this.without = readWithout(without);
    this.target = target === undefined ? [] : [readChoice(target, TARGETS, "target")];
    this.externalData = readRecord(externalData, "externalData", '"model.onnx.data": bytes', readBytes);
    this.file = readBytes(bytes, "the model");
  }

  /** Where the small external tensors are, which may be pads, axes or shapes. */
  findExternalData(): ExternalRange[] {
    this.perform(TASK_FIND_EXTERNAL_DATA, new CallContext([]));
    return takeReply();
  }

  /** `ranges` is the result of `findExternalData`. A range that cannot be read stays unknown. */
  supplyExternalData(ranges: readonly ExternalRange[], read: ReadRange): void {
    this.externalBytes = ranges.map((range) => {
      try {
        return read(range) ?? new Uint8Array();
      } catch (error) {
        if (!(error instanceof ScanpadError) || error.code !== "invalid-model") throw error;
        if (!isMissingFile(error)) this.dataErrors.add(`Note that ${error.message}.`);
        return new Uint8Array();
      }
    });
  }

  /** For a Rewriter that has a target. */
  findProblems(): Problem[] {
    this.perform(TASK_FIND_PROBLEMS, new CallContext([]));
    return takeReply();
  }

  /** `open` lists the tensors that the `inputs` of `remaining` name. */
  rewrite(): { result: RewriteResult; open: OpenTensor[] } {
    const output = new Target(undefined);
    const context = new CallContext([output]);
    const [dataError] = this.dataErrors;
    try {
      this.perform(TASK_REWRITE, context);
    } catch (error) {
      if (!dataError || !(error instanceof ScanpadError) || error.code !== "unsupported") throw error;
      throw new ScanpadError(error.code, `${error.message}. ${dataError}`);
    }
    const { changes, remaining, notes } = takeReply<ReportJson>();
    const result = {
      bytes: output.array(context) as RewriteResult["bytes"],
      changes,
      remaining: remaining.map(({ open, ...node }) => ({ ...node, inputs: open.map(({ name }) => name) })),
      notes: dataError && remaining.length > 0 ? [...notes, dataError] : notes,
    };
    const byName = new Map(
      remaining.flatMap(({ open }) => open.map((tensor) => [tensor.name, tensor] as const)),
    );
    return { result, open: [...byName.values()] };
  }

  private perform(task: number, context: CallContext): void {
    // The options travel as a protobuf message, since plain exports take only numbers.
    const request = message(
      [1, [...this.inputDims].map(([name, dims]) => message([1, name], [2, dims]))],
      [2, this.without],
      [3, this.target],
      [4, this.externalBytes],
    );
    const { file } = this;
    const wasm = link(rewriteModule);
    const register = (array: Uint8Array) => context.arrays.add(array, classFor(dataType("uint8")));
    namingWrongFile(file, "an ONNX model", () =>
      perform(context, () =>
        wasm.rewriteModel(task, register(file), file.length, register(request), request.length, HASH_SECRET),
      ),
    );
  }
}
