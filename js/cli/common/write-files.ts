// Writes a command's output files: all of them or none, and never over an input.
import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fchmodSync,
  fchownSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Failure, failureOf, withContext } from "./errors.js";
import { identityOf, isFolder, isRegularFile } from "./files.js";

/** A file's content in pieces, so that it need not fit in one string. */
export type Chunks = Iterable<string | Uint8Array>;

/** A key that is the same for every path to one file. A file that does not exist is known by its folder and its name. */
function keyOf(path: string): string | undefined {
  if (existsSync(path)) return identityOf(path);
  return existsSync(dirname(path)) ? `${identityOf(dirname(path))}/${basename(path)}` : undefined;
}

function checkReplaceable(path: string, sourceKeys: ReadonlySet<string | undefined>): void {
  if (isFolder(path)) throw new Failure(`cannot write ${path}: a folder has that name`);
  if (identityOf(path) && !isRegularFile(path))
    throw new Failure(`cannot write ${path}: it is a device or a pipe, not a file`);
  if (sourceKeys.has(keyOf(path)))
    throw new Failure(`cannot write ${path}: it is an input, or part of the model`);
}

/** Makes `folder` and its missing parents, and adds each one that it makes to the front of `made`. */
function makeFolder(folder: string, made: string[]): void {
  if (!existsSync(folder) && dirname(folder) !== folder) makeFolder(dirname(folder), made);
  // "b/.." exists as soon as "b" does.
  if (!existsSync(folder) && mkdirSync(folder, { recursive: true }) !== undefined) made.unshift(folder);
}

/** Gives a new file the permissions and owner of the one that it will replace, as far as that is allowed. */
function inherit(descriptor: number, { uid, gid, mode }: Stats): void {
  try {
    fchmodSync(descriptor, mode & 0o777);
    fchownSync(descriptor, process.getuid?.() === 0 ? uid : -1, gid);
  } catch {
    // Some file systems have no modes or owners, and chown fails for a group that the user is not in.
  }
}

/** Signals are handled between pieces of this size. */
const PIECE_BYTES = 2 ** 24;

function* piecesOf(content: Chunks): Generator<string | Uint8Array> {
  for (const chunk of content) {
    if (typeof chunk === "string") yield chunk;
    else for (let at = 0; at < chunk.length; at += PIECE_BYTES) yield chunk.subarray(at, at + PIECE_BYTES);
  }
}

async function writeTemporary(temporary: string, path: string, content: Chunks): Promise<void> {
  const replaced = statSync(path, { throwIfNoEntry: false });
  const descriptor = openSync(temporary, "wx", replaced ? 0o600 : 0o666);
  try {
    if (replaced) inherit(descriptor, replaced);
    for (const piece of piecesOf(content)) {
      writeFileSync(descriptor, piece);
      await setImmediate();
    }
  } finally {
    closeSync(descriptor);
  }
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Calls `cleanUp` when `action` has ended, or when a signal such as Ctrl-C ends the process first. */
async function cleaningUp(cleanUp: () => void, action: () => Promise<void>): Promise<void> {
  const finish = (signal?: NodeJS.Signals) => {
    cleanUp();
    for (const name of STOP_SIGNALS) process.off(name, finish);
    // Raise the signal again, so that a calling shell script stops too.
    if (signal) process.kill(process.pid, signal);
  };
  for (const name of STOP_SIGNALS) process.on(name, finish);
  try {
    await action();
  } finally {
    finish();
  }
}

/**
 * Writes each file under a hidden temporary name, and renames them once all are complete. So a failure or Ctrl-C
 * leaves no half-written file, and whatever had these names before is still there.
 * @param sources the files that the content was made from, which are never replaced. They need not exist.
 */
export async function writeFiles(
  files: readonly { path: string; content: Chunks }[],
  sources: readonly string[],
): Promise<void> {
  const temporaries: { path: string; temporary: string }[] = [];
  const newFolders: string[] = [];
  const undo = () => {
    for (const { temporary } of temporaries) if (existsSync(temporary)) rmSync(temporary);
    for (const folder of newFolders) if (readdirSync(folder).length === 0) rmdirSync(folder);
  };
  await cleaningUp(undo, async () => {
    // The folders come first, because "b/../m.onnx" leads to m.onnx only once b exists.
    for (const { path } of files)
      withContext(`cannot write ${path}`, () => makeFolder(dirname(path), newFolders));
    const sourceKeys = new Set(sources.map(keyOf));
    for (const { path } of files) checkReplaceable(path, sourceKeys);
    for (const { path, content } of files) {
      // `join` would drop "link/..", which is not the current folder if `link` is a symbolic link.
      const temporary = `${dirname(path)}${sep}.scanpad-${randomUUID()}`;
      temporaries.push({ path, temporary });
      await writeTemporary(temporary, path, content).catch((error) => {
        throw failureOf(`cannot write ${path}`, error);
      });
    }
    for (const { path, temporary } of temporaries)
      withContext(`cannot write ${path}`, () => renameSync(temporary, path));
    newFolders.length = 0;
  });
}
