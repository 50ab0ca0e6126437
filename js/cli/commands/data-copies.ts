// Which external data files must be copied beside a model that is written to another folder.
import { Failure } from "../common/errors.js";
import { hasSameContent, isNameTaken, isRegularFile } from "../common/files.js";
import { dataFilesOf } from "./model-file.js";

/**
 * The new model, `bytes`, names its data as the one at `path` does: relative to its own folder. Each `to` is a
 * path that no file has yet. Fails if a different file has such a path, because the new model would run on that file's
 * bytes, and a copy would destroy them.
 */
export function dataToCopy(path: string, output: string, bytes: Uint8Array): { from: string; to: string }[] {
  const destinations = dataFilesOf(output, bytes);
  return dataFilesOf(path, bytes).flatMap((from, i) => {
    const to = destinations[i] as string;
    if (!isNameTaken(to)) return from === to ? [] : [{ from, to }];
    if (!isRegularFile(from) || hasSameContent(from, to)) return [];
    throw new Failure(
      `cannot write ${output}: it would read its weights from ${to}, which differs from ${from}; choose another folder`,
    );
  });
}
