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
