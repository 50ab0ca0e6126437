// Strict TypeScript in an app, with the compiler that users have and with the one that builds the package.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installedIn } from "../../scripts/lib/dependencies.mjs";
import { createApp, execute, FIXTURES, linkPackage } from "./app.mjs";

export const COMPILERS = {
  "TypeScript 5": installedIn("toolchain", "typescript/bin/tsc"),
  "TypeScript 7": installedIn(".", "typescript/bin/tsc"),
};

const STRICT = { strict: true, exactOptionalPropertyTypes: true, target: "es2022", outDir: "compiled" };

export function createTypedApp() {
  const app = createApp();
  cpSync(join(FIXTURES, "types"), app, { recursive: true });
  linkPackage(app, "@types/node", ".");
  linkPackage(app, "apache-arrow", "toolchain");
  linkPackage(app, "@uwdata/flechette", "toolchain");
  return app;
}

/** Compiles files of fixtures/types into the app's compiled/, and fails on any error. */
export function compile(tsc, app, files, options) {
  writeFileSync(
    join(app, "tsconfig.json"),
    JSON.stringify({ compilerOptions: { ...STRICT, ...options }, files }),
  );
  execute(process.execPath, [tsc, "--project", "."], app);
}
