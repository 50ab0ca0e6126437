// What the model view and its worker say to each other. Files and tensors stay in the worker.
import type { ModelSummary, NodeInfo, ValueInfo } from "scanpad/onnx";
import type { rewriteModel } from "scanpad/rewrite";
import type { TableFormat } from "../tensors/table.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** `featured` is a Pad or scan, `folded` is removed by loading, and `unsupported` cannot be run. */
export type BoxKind = "tensor" | "plain" | "featured" | "folded" | "unsupported";

/** In pixels, for the text of a box. */
export const LINE_HEIGHT = 16;

export interface Box {
  readonly kind: BoxKind;
  readonly label: string;
  /** A few lines under the label. */
  readonly details: readonly string[];
  readonly tooltip: string;
}

export interface Drawing {
  readonly width: number;
  readonly height: number;
  /** Each at its centre. */
  readonly boxes: readonly (Box & Point & { readonly width: number; readonly height: number })[];
  readonly edges: readonly (readonly Point[])[];
  readonly nodeCount: number;
  /** How many nodes were left out to keep the layout quick. */
  readonly omitted: number;
}

export interface Drawings {
  readonly before: Drawing;
  readonly after: Drawing;
}

export interface Overview extends Pick<ModelSummary, "opsets" | "unsupported"> {
  readonly name: string;
  readonly byteLength: number;
  readonly nodeCount: number;
  /** Every Pad and scan. */
  readonly nodes: readonly NodeInfo[];
  /** The inputs whose shapes the file leaves open. */
  readonly openInputs: readonly ValueInfo[];
  /** The names of the external data files that the model refers to. */
  readonly dataFiles: readonly string[];
}

/** Dims by the name of a model's input. */
export type Shapes = Readonly<Record<string, readonly number[]>>;

/** The text of one input's controls. The page chooses whatever is left empty. */
export interface FeedText extends TableFormat {
  readonly type: string;
  readonly dims: string;
  readonly values: string;
}

export interface Input extends ValueInfo {
  /** Which operand of a Pad or scan it is, such as `pads`, unless it is data. */
  readonly role?: string | undefined;
  /** Whether it is an intermediate tensor of the network, and an input only of the extracted part. */
  readonly isIntermediate: boolean;
  /** Without `values`, they are generated. */
  readonly suggestion: { readonly type: string; readonly dims: readonly number[]; readonly values?: string };
}

export interface Selection {
  readonly drawings: Drawings;
  readonly inputs: readonly Input[];
  /** Inputs of the whole network, from whose shapes the picked node's operands follow. */
  readonly networkInputs: readonly (ValueInfo & { readonly suggestion: readonly number[] })[];
  /** The names of the external data files that were read. */
  readonly dataFiles: readonly string[];
}

/** A block of a tensor, as text. */
export interface TensorWindow {
  readonly origin: readonly number[];
  readonly dims: readonly number[];
  readonly cells: readonly string[];
}

export interface Preview {
  readonly name: string;
  readonly description: string;
  readonly dims: readonly number[];
  /** Where an input's values came from. */
  readonly note: string | undefined;
  readonly window: TensorWindow;
}

export interface Outcome {
  readonly inputs: readonly Preview[];
  readonly outputs: readonly Preview[];
  /** The dims that each input was given, as text. */
  readonly shapes: readonly string[];
  /** Why the result may not be what the visitor takes it for. */
  readonly caveats: readonly string[];
  readonly milliseconds: number;
}

export type Side = "inputs" | "outputs";

/** A tensor of the last run. */
export interface TensorId {
  readonly side: Side;
  readonly index: number;
}

export type FileFormat = "csv" | "pb";

export type RewriteOptions = NonNullable<Parameters<typeof rewriteModel>[1]>;

export interface Rewritten extends Omit<ReturnType<typeof rewriteModel>, "bytes"> {
  readonly file: File;
  /** Where `file` looks for its external data. */
  readonly locations: readonly string[];
}

export interface ModelService {
  open(model: File): Promise<Overview>;
  drawNetwork(): Promise<Drawings>;
  /** Loads the part that ends in one of the overview's nodes, or with no index the whole model. */
  select(nodeIndex: number | undefined, dataFiles: readonly File[]): Promise<Selection>;
  /** Takes a feed for each input of the selection, and shapes for its `networkInputs`. */
  run(feeds: readonly FeedText[], shapes: Shapes): Promise<Outcome>;
  look(tensor: TensorId, origin: readonly number[]): Promise<TensorWindow>;
  save(tensor: TensorId, format: FileFormat): Promise<File>;
  rewrite(options: RewriteOptions, dataFiles: readonly File[]): Promise<Rewritten>;
}

export interface Request<Method extends keyof ModelService = keyof ModelService> {
  readonly method: Method;
  readonly args: Parameters<ModelService[Method]>;
}

/** With `field`, the failure belongs beside the control of that id. */
export type Reply = { readonly result: unknown } | { readonly message: string; readonly field?: string };

/** Sent while a `save` is under way, before its reply. */
export interface Progress {
  readonly fraction: number;
}

/** Dropped files have no folders, so they match a location of external data by its last component. */
export const nameOf = (location: string) => location.split(/[/\\]/).at(-1) ?? "";

export function feedFieldId(inputIndex: number, part: keyof FeedText): string {
  return `feed-${inputIndex}-${part}`;
}
