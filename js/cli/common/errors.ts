import { getSystemErrorMap } from "node:util";

/** The command could not do its job: exit status 1. */
export class Failure extends Error {}

/** The command was called wrongly: exit status 2. */
export class UsageError extends Error {}

/** What went wrong. For a system error that is the bare cause, without the call and its paths. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const errno = "errno" in error && typeof error.errno === "number" ? error.errno : 0;
  return getSystemErrorMap().get(errno)?.[1] ?? error.message;
}

/** Puts `subject` (usually a path) in front of the reason for an error. */
export function failureOf(subject: string, error: unknown): Failure {
  return new Failure(`${subject}: ${messageOf(error)}`);
}

/** Runs `action`, and names `subject` if it fails. */
export function withContext<T>(subject: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw failureOf(subject, error);
  }
}
