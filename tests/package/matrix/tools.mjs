// Where this package's programs are.
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const MATRIX = fileURLToPath(new URL(".", import.meta.url));

export const program = (name) => join(MATRIX, "node_modules", ".bin", name);

/** Bun's launcher is made by an install script, so this is the program in its platform's package. */
export const BUN = join(
  MATRIX,
  "node_modules",
  "@oven",
  `bun-${process.platform}-${process.arch === "arm64" ? "aarch64" : process.arch}`,
  "bin",
  "bun",
);
