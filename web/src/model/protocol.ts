// What the model view and its worker say to each other. Files and tensors stay in the worker.
import type { ModelSummary, NodeInfo, ValueInfo } from "scanpad/onnx";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** `featured` is a Pad or scan, `folded` is removed by loading, and `foreign` cannot be run. */
export type BoxKind = "tensor" | "plain" | "featured" | "folded" | "foreign";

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
  /** Every Pad and scan. One inside a branch or loop cannot be picked. */
  readonly nodes: readonly (NodeInfo & { readonly canBePicked: boolean })[];
}

/** The text of one input's controls. Without `values`, they are generated. */
export interface FeedText {
  readonly type: string;
  readonly dims: string;
  readonly values: string;
}

export interface Selection {
  readonly drawings: Drawings;
  /** `role` says which operand of a Pad or scan an input is, such as `pads`. */
  readonly inputs: readonly (ValueInfo & { readonly role?: string; readonly suggestion: FeedText })[];
}

/** The leading corner of a tensor, as text. */
export interface Preview {
  readonly name: string;
  readonly description: string;
  readonly dims: readonly number[];
  readonly cells: readonly string[];
  readonly isPartial: boolean;
}

export interface Outcome {
  readonly inputs: readonly Preview[];
  readonly outputs: readonly Preview[];
  readonly milliseconds: number;
}

export interface ModelService {
  open(model: File, others: readonly File[]): Promise<Overview>;
  drawNetwork(): Promise<Drawings>;
  /** Loads the part that ends in one of the overview's nodes, or with no index the whole model. */
  select(nodeIndex: number | undefined): Promise<Selection>;
  /** Takes one entry for each input of the selection. */
  run(feeds: readonly FeedText[]): Promise<Outcome>;
}

export interface Request<Method extends keyof ModelService = keyof ModelService> {
  readonly method: Method;
  readonly args: Parameters<ModelService[Method]>;
}

/** With `field`, the failure belongs beside the control of that id. */
export type Reply = { readonly result: unknown } | { readonly message: string; readonly field?: string };

/** The file picker, which is to blame when external data is missing. */
export const FILES_FIELD = "model-files";

export function feedFieldId(inputIndex: number, part: keyof FeedText): string {
  return `feed-${inputIndex}-${part}`;
}
