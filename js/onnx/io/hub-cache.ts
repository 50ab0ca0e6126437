// The cache of huggingface_hub. A file of a snapshot is a link to an entry of its repository,
// CACHE/models--ORG--NAME/blobs/ETAG. That entry is the file itself or, since version 1.32, may be a link
// into the store that all repositories share, CACHE/blobs/XX/HASH.

const fs = () => globalThis.process.getBuiltinModule("node:fs/promises");
const paths = () => globalThis.process.getBuiltinModule("node:path");

const ENTRY_FOLDER = /[/\\][a-z]+--[^/\\]+[/\\]blobs$/;
const STORE_FILE = /^([0-9a-f]{2})[/\\]\1[0-9a-f]{62}$/;
const MAX_LINKS = 40;

/** Follows the links from `path` up to a repository's entry. Undefined if they pass through none. */
export async function findCacheEntry(path: string): Promise<string | undefined> {
  const { basename, dirname, isAbsolute, join, sep } = paths();
  for (let links = 0; links < MAX_LINKS; links++) {
    const folder = await fs().realpath(dirname(path));
    if (ENTRY_FOLDER.test(folder)) return join(folder, basename(path));
    if (!(await fs().lstat(path)).isSymbolicLink()) break;
    const target = await fs().readlink(path);
    // `join` would drop "link/..", which is not the current folder if `link` is a symbolic link.
    path = isAbsolute(target) ? target : folder + sep + target;
  }
  return undefined;
}

/** Whether `path`, whose real path is `real`, is a file of the repository that `entry` belongs to. */
export async function isInRepositoryOf(entry: string, path: string, real: string): Promise<boolean> {
  const { dirname, join, relative } = paths();
  const own = await findCacheEntry(path);
  if (own === undefined || dirname(own) !== dirname(entry)) return false;
  return real === own || STORE_FILE.test(relative(join(dirname(entry), "..", "..", "blobs"), real));
}
