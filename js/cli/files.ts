import { randomUUID } from "node:crypto";
import {
  appendFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { concerning, Failure } from "./errors.js";

/** A file's content in pieces, so that it need not fit in one string. */
export type Chunks = Iterable<string | Uint8Array>;

function status(path: string) {
  return concerning(path, () => statSync(path, { throwIfNoEntry: false, bigint: true }));
}

export function isFolder(path: string): boolean {
  return status(path)?.isDirectory() ?? false;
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
  return concerning(path, () => decode(readFileSync(path)));
}

/** Drops a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Failure("the text is not UTF-8; save it with that encoding");
  }
}

/**
 * Writes each file under a temporary name, and renames them once all are complete. So a failure
 * leaves no half-written file, and whatever had these names before is still there.
 * @param sources the files that the content was made from, which are never replaced
 */
export function writeFiles(
  files: readonly { path: string; content: Chunks }[],
  sources: readonly string[],
): void {
  const protectedFiles = new Set(sources.map(identityOf));
  for (const { path } of files) {
    const existing = identityOf(path);
    if (isFolder(path)) throw new Failure(`cannot write ${path}: a folder has that name`);
    if (existing && protectedFiles.has(existing)) throw new Failure(`cannot write ${path}: it is an input`);
  }
  const drafts: { path: string; draft: string }[] = [];
  try {
    for (const { path, content } of files) {
      const draft = join(dirname(path), `.scanpad-${randomUUID()}`);
      concerning(`cannot write ${path}`, () => {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(draft, "");
        drafts.push({ path, draft });
        for (const chunk of content) appendFileSync(draft, chunk);
      });
    }
    for (const { path, draft } of drafts) concerning(`cannot write ${path}`, () => renameSync(draft, path));
  } finally {
    for (const { draft } of drafts) rmSync(draft, { force: true });
  }
}
