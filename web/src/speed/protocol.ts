// What the speed view and its worker say to each other.

export const CONTENDERS = ["scanpad", "loop", "copy"] as const;
export type Contender = (typeof CONTENDERS)[number];

/** Elements of input. Each is a square, so that it can be read as an image. */
export const SIZES = [2 ** 8, 2 ** 10, 2 ** 12, 2 ** 14, 2 ** 16, 2 ** 18, 2 ** 20, 2 ** 22];

/** Such as `4K`. There are no thousands commas, which in a list would look like separators. */
export function formatSize(size: number): string {
  if (size >= 2 ** 20) return `${size / 2 ** 20}M`;
  return size >= 2 ** 10 ? `${size / 2 ** 10}K` : `${size}`;
}

export type Operation = "cumsum" | "pad";

/** Where results go: a new array each call, one array used again, or a tensor in wasm memory. */
export type Memory = "fresh" | "reused" | "resident";

export interface Request {
  readonly operation: Operation;
  readonly memory: Memory;
}

export interface Measurement {
  readonly size: number;
  /** The median for one call. */
  readonly milliseconds: Record<Contender, number>;
  /** For each round, the loop's time over scanpad's. */
  readonly ratios: readonly number[];
}

export type Report =
  | { readonly kind: "progress"; readonly fraction: number }
  | { readonly kind: "measurement"; readonly measurement: Measurement }
  | { readonly kind: "done" }
  | { readonly kind: "failed"; readonly message: string };
