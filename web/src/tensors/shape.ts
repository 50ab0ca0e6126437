export function sizeOf(dims: readonly number[]): number {
  return dims.includes(0) ? 0 : dims.reduce((size, dim) => size * dim, 1);
}

export function coordinatesOf(index: number, dims: readonly number[]): number[] {
  return dims.map((dim, axis) => Math.floor(index / sizeOf(dims.slice(axis + 1))) % dim);
}

export function formatList(items: readonly unknown[]): string {
  return `[${items.join(", ")}]`;
}

/** Such as `float32 [batch, 3]`. Leaves out what is not known. */
export function describe({ type, dims }: { type?: string; dims?: readonly (number | string)[] }): string {
  return [type, dims && formatList(dims)].filter(Boolean).join(" ");
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Such as `a, b, and c`. */
export function inWords(items: readonly string[]): string {
  return new Intl.ListFormat("en").format(items);
}
