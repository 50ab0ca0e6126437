/** Why a call failed. */
export type ErrorCode = "invalid-argument" | "invalid-model" | "unsupported" | "out-of-memory" | "disposed";

/**
 * Every failure of scanpad. The message says what arrived and what would work.
 * @example
 * try {
 *   cumsum(x, { axis: 9 });
 * } catch (error) {
 *   if (error instanceof ScanpadError) console.log(error.code, error.message);
 * }
 */
export class ScanpadError extends Error {
  override readonly name = "ScanpadError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

export function invalid(message: string): ScanpadError {
  return new ScanpadError("invalid-argument", message);
}

/** Puts `where`, a function or node, in front of a ScanpadError's message. Other errors pass unchanged. */
export function within(where: string, error: unknown): unknown {
  if (error instanceof ScanpadError) error.message = `${where}: ${error.message}`;
  return error;
}
