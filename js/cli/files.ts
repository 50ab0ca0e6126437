// Finding and reading the files that a command is given. Every failure names its file.
import { readFileSync, statSync } from "node:fs";
import { Failure, withContext } from "./errors.js";

function status(path: string) {
  return withContext(path, () => statSync(path, { throwIfNoEntry: false, bigint: true }));
}

export function isFolder(path: string): boolean {
  return status(path)?.isDirectory() ?? false;
}

export function isRegularFile(path: string): boolean {
  return status(path)?.isFile() ?? false;
}

export function requireFile(path: string): void {
  if (!status(path)) throw new Failure(`${path}: no such file`);
  if (isFolder(path)) throw new Failure(`${path}: this is a folder, not a file`);
}

/** The same for all the paths that lead to one file or folder. Undefined if there is none. */
export function identityOf(path: string): string | undefined {
  const found = status(path);
  return found && `${found.dev}:${found.ino}`;
}

/** Reads a file and decodes it. Either failure names the file. */
export function readFile<T>(path: string, decode: (bytes: Uint8Array) => T): T {
  requireFile(path);
  return withContext(path, () => decode(readFileSync(path)));
}

/** Drops a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Failure("the text is not UTF-8; save it with that encoding");
  }
}
