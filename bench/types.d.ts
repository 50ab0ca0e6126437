import type { MapWorkload } from "./pictures/maps.mjs";
import type { PictureWorkload } from "./pictures/workloads.mjs";

export type ElementType = "float16" | "float32" | "float64" | "uint8" | "int32" | "int64";

export type Data =
  | Float16Array
  | Float32Array
  | Float64Array
  | Uint8Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array;

export interface Result {
  data: Data;
  dims: readonly number[];
}

// Workloads are plain data, since they are sent to the browsers.

export type PadMode = "constant" | "reflect" | "edge" | "wrap" | "symmetric";

export type ScanName = "cumsum" | "cumprod" | "cummax" | "cummin";

export interface Scan {
  kind: "scan";
  name: ScanName;
  axis: number;
  reverse?: boolean;
  exclusive?: boolean;
}

/** Both axes of a uint8 image, summed into uint32. */
export interface Integral {
  kind: "integral";
}

export interface Pad {
  kind: "pad";
  /** A before and an after for every axis. */
  pads: [number, number][];
  mode: PadMode;
  value: number;
}

/** Several axes with `includeInitial`, as for a summed-area table with a border of zeros. */
export interface SummedTable {
  kind: "table";
  axes: number[];
}

/** What contestants/jobs.mjs describes. */
export type Job =
  | { kind: "groups"; meanLength: number }
  | { kind: "gaps" }
  | { kind: "peaks" }
  | { kind: "tokens" }
  | { kind: "sequences" };

export type Operation = Scan | Integral | SummedTable | Pad | Job;

export interface ArrayWorkload<Op extends Operation = Operation> {
  name: string;
  type: ElementType;
  dims: number[];
  op: Op;
  /** Where the result goes, if not into an ordinary array that is reused. A resident one has a resident input. */
  result?: "new" | "resident";
  /** Whether the input is in plain arrays of numbers. */
  plain?: boolean;
}

export interface ModelWorkload {
  name: string;
  /** In models/. */
  file: string;
  batch: number;
}

/** A model of one node. */
export interface OperatorWorkload {
  name: string;
  opType: string;
  /** One with `values` is an initializer. The others are fed random data. */
  inputs: { type: ElementType; dims: number[]; values?: number[] }[];
  attributes: Record<string, number | number[] | string>;
  resultType: ElementType | "bool";
}

/** An RGB picture to a model's float32 planes of `side` by `side`. */
export interface PythonPicture {
  name: string;
  width: number;
  height: number;
  side: number;
  /** The class in transformers. Without one, the rival is Ultralytics. */
  processor?: string;
  options: Pick<
    NonNullable<Parameters<Library["padImage"]>[1]>,
    "fit" | "filter" | "background" | "mean" | "std"
  >;
}

export interface PythonWorkload {
  name: string;
  ported: ArrayWorkload | PythonPicture;
}

export type Workload =
  ArrayWorkload | ModelWorkload | OperatorWorkload | PythonWorkload | PictureWorkload | MapWorkload;

/** bench/README.md describes each. */
export type ContestantName =
  | ("numpy" | "pytorch" | "ultralytics" | "transformers")
  | ("scanpad" | "scanpad-new" | "readback" | "baseline")
  | ("loop" | "copy" | "ort-web" | "ort-node" | "canvas" | "opencv" | "sharp")
  | ("readFrame" | "copy-rgba" | "video-canvas" | "pillow");

export interface Comparison {
  rival: ContestantName;
  /** By default, "scanpad". */
  ours?: ContestantName;
  /** Its line in the summary. By default, the measure's title. */
  title?: string;
}

export interface Measure {
  title: string;
  workloads: Workload[];
  comparisons: Comparison[];
  pace: Pace;
  /** By default, all. */
  hosts?: HostName[];
}

export interface Pace {
  warmUpMs: number;
  sampleMs: number;
  rounds: number;
  /** A contestant whose rounds would take longer than this in all sits some out. */
  budgetMs: number;
}

/** A build of scanpad. That of an earlier commit may lack some of it. */
export type Library = typeof import("scanpad") & typeof import("scanpad/onnx");

/** An ArrayWorkload with its input, ready to be run by scanpad or by a loop. */
export interface Task {
  /** The class of the result, and its dims. */
  Elements: new (
    length: number,
  ) => Data;
  dims: number[];
  input: Data;
  /** Gives the call to time. `x` holds `input`, and `target` is empty or has the option `out`. */
  call(library: Library, x: unknown, target: { out?: Data | Result }): () => Data | Result;
  loop(y: Data): void;
}

/** One contestant, set up for one workload. */
export interface Runner {
  /** The call that is timed. It may return a promise. */
  run(): unknown;
  /** For a contestant in another process, which times itself: the milliseconds that `count` calls take. */
  time?(count: number): Promise<number>;
  /** Runs it once more, and throws if the result is wrong. */
  check?(): unknown;
  release?(): unknown;
}

/** How to set up each contestant that can run a workload in this host. */
export type Entries = Partial<Record<ContestantName, () => Runner | Promise<Runner>>>;

export interface Timing {
  /** Median milliseconds per call. */
  ms: number;
  /** The interquartile range, as a fraction of the median. */
  spread: number;
}

export type Outcome = Timing | { failed: string } | { checked: true };
export type Outcomes = Partial<Record<ContestantName, Outcome>>;

export interface Request {
  workload: Workload;
  contestants: ContestantName[];
  /** Absent when results are only checked. */
  pace: Pace | undefined;
  /** The baseline's dist/, from the project's root. */
  baselineFolder: string | undefined;
}

export type HostName = "node" | "chromium" | "firefox" | "webkit";

/** Where workloads run: this process, or a browser. */
export interface Session {
  /** With its version. */
  name: string;
  measure(request: Request): Promise<Outcomes>;
  close(): Promise<void>;
}

export interface Row {
  /** The title of the measure. */
  measure: string;
  workload: string;
  outcomes: Outcomes;
}

/** All that was measured in one host. `engine` is its name and version. */
export interface HostRun {
  host: HostName;
  engine: string;
  rows: Row[];
}
