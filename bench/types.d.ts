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

export type PadMode = "constant" | "reflect" | "edge" | "wrap" | "symmetric";

export interface Scan {
  kind: "scan";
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

/** A file in models/ that has one input and one output. */
export interface ExportedModel {
  kind: "model";
  file: string;
}

/** Several axes with `includeInitial`, as for a summed-area table with a border of zeros. */
export interface SummedTable {
  kind: "table";
  axes: number[];
}

/** RGBA pixels to scaled float32 planes, centred in `size`, which is a height and a width. */
export interface Letterbox {
  kind: "letterbox";
  size: [number, number];
  mean?: number[];
  std?: number[];
}

/** What contestants/jobs.mjs describes. */
export type WholeJob =
  Letterbox | { kind: "groups"; meanLength: number } | { kind: "gaps" | "peaks" | "tokens" };

export type Operation = Scan | Integral | SummedTable | Pad | ExportedModel | WholeJob;

export interface Workload<Op extends Operation = Operation> {
  name: string;
  type: ElementType;
  dims: number[];
  op: Op;
  /** Dims with ten times the elements, to be timed in the same rounds. */
  tenfoldDims?: number[];
}

/** The ways to call scanpad. */
export type CallName = "direct" | "model" | "out" | "resident" | "model-resident";
export type PeerName =
  | ("ort-web" | "ort-node" | "tfjs")
  | ("loop" | "loop-out" | "elements-out" | "set-out")
  | ("copy" | "copy-out" | "copy-within");
export type ContestantName = CallName | PeerName;
export type Column = ContestantName | `${ContestantName} x10`;

export type SectionName =
  "small" | "jobs" | "scans" | "pads" | "rows" | "shapes" | "models" | "resident" | "scaling";
export type HostName = "node" | "chromium" | "firefox" | "webkit";

export interface Section {
  title: string;
  calls: CallName[];
  peers: PeerName[];
  pace: Pace;
  workloads: Workload[];
  inBrowsers?: Partial<Pick<Section, "calls" | "peers" | "pace">>;
  isNodeOnly?: boolean;
}

export interface Result {
  data: Data;
  dims: readonly number[];
}

export interface Expected extends Result {
  /** How far an element may be off. Without it, not at all. */
  tolerance?: number | undefined;
}

type Peers = typeof import("../toolchain/peers/index.mjs");
export type Tfjs = Awaited<ReturnType<Peers["tfjs"]>>;
export type Onnxruntime = Pick<
  Awaited<ReturnType<Peers["onnxruntimeWeb"]>>,
  "InferenceSession" | "Tensor" | "env"
>;

/** What Node and a page each provide in their own way. */
export interface Host {
  readModel(file: string): Promise<Uint8Array>;
  tfjs(): Promise<Tfjs>;
  onnxruntimeWeb(): Promise<Onnxruntime>;
  onnxruntimeNode?(): Promise<Onnxruntime>;
}

export interface Job {
  host: Host;
  workload: Workload;
  input: Data;
}

export interface CheckedJob extends Job {
  expected: Expected;
}

/** One contestant, set up for one workload. */
export interface Runner {
  /** The call that is timed. A bare array is a result of one axis. */
  run(): Data | Result | Promise<Result>;
  release?(): unknown;
}

/** Why a contestant cannot run a workload. */
export interface Cannot {
  cannot: string;
}

export type Contestant = (job: CheckedJob) => Runner | Cannot | Promise<Runner | Cannot>;

export interface Timing {
  /** Median milliseconds per call. */
  ms: number;
  /** The interquartile range, as a fraction of the median. */
  spread: number;
}

export type Outcome = Timing | Cannot | { failed: string } | { checked: true };

export interface Pace {
  warmUpMs: number;
  sampleMs: number;
  rounds: number;
  /** A contestant whose rounds would take longer than this in all sits some out. */
  budgetMs: number;
}

export interface Request {
  workload: Workload;
  contestants: ContestantName[];
  /** Absent when results are only checked. */
  pace?: Pace | undefined;
}

export type Outcomes = Partial<Record<Column, Outcome>>;

export interface Row {
  section: SectionName | "exported";
  title: string;
  workload: Pick<Workload, "name" | "dims">;
  outcomes: Outcomes;
}

/** All that was measured in one host. `engine` is its name and version. */
export interface HostRun {
  host: HostName;
  engine: string;
  rows: Row[];
}

/** Where workloads run: this process, or a browser. */
export interface Engine {
  name: string;
  measure(request: Request): Promise<Outcomes>;
  close(): Promise<void>;
}

/** A figure beside its target. `met` is absent where there is no target. */
export interface Verdict {
  reached: string;
  met?: boolean;
}

export interface Figure extends Verdict {
  measure: string;
  target: string;
}
