export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A failure that the visitor can mend in one control. */
export class FieldError extends Error {
  constructor(
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}

/** Runs `action`, and lays its failure to `field`. */
export function blaming<Result>(field: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof FieldError ? error : new FieldError(field, messageOf(error));
  }
}

/**
 * A message of the library's, as a sentence about the page. `fields` has the label of each option that the
 * page calls by another name. Only the wording depends on this.
 */
export function inPageWords(error: unknown, fields: Readonly<Record<string, string>> = {}): string {
  const labels = new Map(Object.entries(fields));
  return messageOf(error)
    .replace(/^(pad\w*|cum\w+|rewriteModel): /, "")
    .replace(/\bthe option (\w+)|\b(\w+): true\b/g, "$1$2")
    .replace(/"[^"]*"|\w+/g, (word) => labels.get(word) ?? word)
    .replace(/(?<![.?])$/, ".");
}
