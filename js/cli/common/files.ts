// Finding and reading the files that a command is given. Every failure names its file.
import { closeSync, lstatSync, openSync, readFileSync, readSync, statSync } from "node:fs";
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

/** A key that is the same for all paths to one file or folder. Undefined if `path` leads to none. */
export function identityOf(path: string): string | undefined {
  const found = status(path);
  return found && `${found.dev}:${found.ino}`;
}

/** Whether anything has this name, even a link that leads nowhere. */
export function isNameTaken(path: string): boolean {
  return withContext(path, () => lstatSync(path, { throwIfNoEntry: false })) !== undefined;
}

const COMPARED_BYTES = 2 ** 22;

/** Up to COMPARED_BYTES of a file, from `offset` on. */
function readPiece(path: string, offset: number): Buffer {
  return withContext(path, () => {
    const piece = Buffer.allocUnsafe(COMPARED_BYTES);
    const descriptor = openSync(path, "r");
    try {
      return piece.subarray(0, readSync(descriptor, piece, 0, piece.length, offset));
    } finally {
      closeSync(descriptor);
    }
  });
}

/** Whether both are regular files with the same bytes. They may be too large for memory. */
export function hasSameContent(path: string, otherPath: string): boolean {
  const [one, other] = [status(path), status(otherPath)];
  if (!one?.isFile() || !other?.isFile() || one.size !== other.size) return false;
  if (identityOf(path) === identityOf(otherPath)) return true;
  for (let offset = 0; offset < one.size; offset += COMPARED_BYTES) {
    if (!readPiece(path, offset).equals(readPiece(otherPath, offset))) return false;
  }
  return true;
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
