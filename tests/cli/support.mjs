// Runs the built command line in a scratch folder.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PROGRAM = join(ROOT, "dist", "cli", "main.js");

/** The options of a test that needs POSIX's links, modes, signals or pipes. */
export const POSIX = { skip: process.platform === "win32" };

export const fixture = (path) => readFileSync(new URL(`fixtures/${path}`, import.meta.url));

/**
 * A folder that lasts as long as the test, in which "scanpad" can be imported.
 * @param files content by relative path
 */
export function workspace(t, files = {}) {
  const top = realpathSync.native(mkdtempSync(join(tmpdir(), "scanpad-")));
  t.after(() => rmSync(top, { recursive: true }));
  const folder = join(top, "work");
  const path = (name) => join(folder, name);
  mkdirSync(folder);
  mkdirSync(join(top, "node_modules"));
  symlinkSync(ROOT, join(top, "node_modules", "scanpad"), "junction");
  writeFileSync(join(top, "package.json"), '{ "type": "module" }');
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }

  /** @param args a list, or a text that is split at spaces */
  const spawn = (args) => {
    const words = typeof args === "string" ? args.split(" ").filter(Boolean) : args;
    return spawnSync(process.execPath, [PROGRAM, ...words], {
      cwd: folder,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
  };
  return {
    path,
    spawn,
    read: (name) => readFileSync(path(name), "utf8"),
    list: (name = ".") => readdirSync(path(name)).sort(),
    /** Expects success, and gives what was printed. */
    run(args) {
      const { status, stdout, stderr } = spawn(args);
      assert.deepEqual({ status, stderr }, { status: 0, stderr: "" }, `${stdout}${stderr}`);
      return stdout;
    },
    /** Expects this exit status with one line on stderr, and gives what was printed. */
    fails(args, expectedStatus, message) {
      const { status, stdout, stderr } = spawn(args);
      assert.match(stderr, /^scanpad: \P{Cc}+\n$/u);
      assert.match(stderr, message);
      assert.equal(status, expectedStatus, stderr);
      return stdout;
    },
  };
}

/** Compares with tests/cli/snapshots/NAME. With UPDATE_SNAPSHOTS=1 it writes that file first. */
export function assertSnapshot(name, text) {
  const url = new URL(`snapshots/${name}`, import.meta.url);
  if (process.env.UPDATE_SNAPSHOTS === "1") writeFileSync(url, text);
  assert.equal(text, readFileSync(url, "utf8"));
}

/** Compiles a model and imports the module. */
export async function compiled(t, bytes, args = "") {
  const { run, read, path } = workspace(t, { "m.onnx": bytes });
  run(`compile m.onnx -o m.js ${args}`);
  rmSync(path("m.onnx"));
  const { forward } = await import(pathToFileURL(path("m.js")));
  return { forward, text: read("m.js"), types: read("m.d.ts") };
}
