// Hands pictures to reference.py, in the pinned environment of toolchain/pictures.txt.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureEnvironment } from "../../../scripts/lib/toolchain.mjs";

const python = join(ensureEnvironment("pictures"), "bin", "python");

/** Each job is `{ task, image, ...settings }`, and gives `{ bytes, dims }`. */
export function runInPython(jobs) {
  const folder = mkdtempSync(join(tmpdir(), "scanpad-pictures-"));
  try {
    const described = jobs.map(({ image: { data, ...shape }, ...settings }, index) => {
      writeFileSync(join(folder, `${index}.in`), data);
      return { channels: 4, ...shape, ...settings };
    });
    writeFileSync(join(folder, "jobs.json"), JSON.stringify(described));
    const shapes = JSON.parse(execFileSync(python, [join(import.meta.dirname, "reference.py"), folder]));
    return shapes.map((dims, index) => ({
      bytes: new Uint8Array(readFileSync(join(folder, `${index}.out`))),
      dims,
    }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
