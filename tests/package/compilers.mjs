// Strict TypeScript in an app, with the compiler that users have and with the one that builds the package.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/process.mjs";
import { execute, FIXTURES } from "./app.mjs";

export const COMPILERS = {
  "TypeScript 5": join(root, "tests", "package", "node_modules", "typescript", "bin", "tsc"),
  "TypeScript 7": join(root, "node_modules", "typescript", "bin", "tsc"),
};

const STRICT = { strict: true, exactOptionalPropertyTypes: true, target: "es2022", outDir: "compiled" };

/** Compiles files of fixtures/types into the app's compiled/, and fails on any error. */
export function compile(tsc, app, files, options) {
  cpSync(join(FIXTURES, "types"), app, { recursive: true });
  writeFileSync(
    join(app, "tsconfig.json"),
    JSON.stringify({ compilerOptions: { ...STRICT, ...options }, files }),
  );
  execute(process.execPath, [tsc, "--project", "."], app);
}
