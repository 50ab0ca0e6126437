export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A failure that the visitor can correct in one control. */
export class FieldError extends Error {
  constructor(
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}

/** Runs `action`, and rethrows its error as a FieldError for `field`. */
export function inField<Result>(field: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof FieldError ? error : new FieldError(field, messageOf(error));
  }
}

/**
 * Rewords an error of the library for the page. `fields` maps option names to the labels of their
 * controls, such as `{ inputDims: "Shape" }`.
 */
export function inPageWords(error: unknown, fields: Readonly<Record<string, string>> = {}): string {
  const labels = new Map(Object.entries(fields));
  return messageOf(error)
    .replace(/^(pad\w*|cum\w+|rewriteModel): /, "")
    .replace(/\bthe option (\w+)|\b(\w+): true\b/g, "$1$2")
    .replace(/"[^"]*"|\w+/g, (word) => labels.get(word) ?? word)
    .replace(/(?<![.?])$/, ".");
}
