import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, linkSync, statSync, symlinkSync, watch } from "node:fs";
import { test } from "node:test";
import { writeFiles } from "../../build/js/cli/common/write-files.js";
import { externalTensor, graph, model, node, value } from "../support/onnx.mjs";
import { int64s } from "./models.mjs";
import { POSIX, PROGRAM, workspace } from "./support.mjs";

test("a write that fails half way leaves the folder as it was", async (t) => {
  const { path, list, read } = workspace(t, { first: "earlier" });
  function* breaksOff() {
    yield "half";
    throw new Error("the disk is full");
  }
  const files = [
    { path: path("first"), content: ["later"] },
    { path: path("new/second"), content: breaksOff() },
  ];
  await assert.rejects(writeFiles(files, []), /cannot write .*second: the disk is full/);
  assert.deepEqual(list(), ["first"]);
  assert.equal(read("first"), "earlier");
});

test("a file in the place of the folder is named", async (t) => {
  const { path } = workspace(t, { out: "" });
  await assert.rejects(writeFiles([{ path: path("out/y"), content: [] }], []), /out.y: not a directory/);
});

const weights = (name, location) => externalTensor(name, "uint8", [2], { location, length: 2 });
const DATA = "\x01\x02";

/** The output "y" reads the file at `used`. The rest of the model, which cannot run, reads that at `unused`. */
function withData(used, unused) {
  const branch = graph({
    nodes: [node("Constant", [], ["c"], { value: weights("", unused) })],
    outputs: ["c"],
  });
  return model({
    inputs: [value("flag", "bool", [])],
    initializers: [weights("w", used)],
    nodes: [
      node("Identity", ["w"], ["y"]),
      node("If", ["flag"], ["chosen"], { then_branch: branch, else_branch: branch }),
      node("MatMul", ["chosen", "w"], ["z"]),
    ],
    outputs: ["y", "z"],
  });
}

const LONG = "f".repeat(200);
const RUN = "run m.onnx --inputs flag -i true --outputs y";

/** Name, the model's two locations, the file that would be replaced, and the command. */
// biome-ignore format: one row a line
const clashes = [
  ["data that the run reads", ["y.npy", "other"], "y.npy", `${RUN} -o .`],
  ["data of a part that does not run", ["other", "y.pb"], "y.pb", `${RUN} -o . --format pb`],
  ["data under a long, roundabout path", [`./a/../${LONG}\\y.npy`, "other"], `${LONG}/y.npy`, `${RUN} -o ${LONG}`],
  ["data named like a module's types", ["m.d.ts", "other"], "m.d.ts", "compile m.onnx --outputs y -o m.js"],
];

for (const [name, locations, file, command] of clashes) {
  test(`no output replaces ${name}`, (t) => {
    const { fails, read } = workspace(t, { "m.onnx": withData(...locations), other: DATA, [file]: DATA });
    fails(command, 1, /cannot write .*part of the model/);
    assert.equal(read(file), DATA);
  });
}

for (const link of [linkSync, symlinkSync]) {
  test(`no output replaces data that the model reaches by ${link.name}`, POSIX, (t) => {
    const { fails, path, read } = workspace(t, { "m.onnx": withData("w.bin", "gone"), "y.npy": DATA });
    link(path("y.npy"), path("w.bin"));
    fails(`${RUN} -o .`, 1, /cannot write y\.npy/);
    assert.equal(read("w.bin"), DATA);
  });
}

/** Each command would write over the file that ends its row. The folders "new" and "newer" do not exist. */
// biome-ignore format: one row a line
const spellings = [
  ["rewrite m.onnx -o new/../m.onnx", "m.onnx"],
  ["rewrite m.onnx -o new/newer/../../y.npy", "y.npy"],
  ["rewrite m.onnx -o new/../link/../../m.onnx", "m.onnx"],
  ["compile deep/alias.onnx --inputs flag --outputs flag -o m.js", "m.d.ts"],
  ["rewrite m.onnx -o deep/alias.onnx", "m.onnx"],
  ["rewrite link/../../m.onnx -o y.npy", "y.npy"],
  ["rewrite deep/alias.onnx -o y.npy", "y.npy"],
  ["compile m.onnx --outputs y -o new/../m.js", "m.d.ts"],
  [`${RUN} -o new/..`, "y.npy"],
  ["run link/../../m.onnx --inputs flag -i true --outputs y -o .", "y.npy"],
  ["run m.onnx --inputs flag -i y.json --outputs y --format json -o new/newer/../..", "y.json"],
];

for (const [command, victim] of spellings) {
  test(`"${command}" is refused, and leaves nothing new`, POSIX, (t) => {
    const files = { "m.onnx": withData("y.npy", "m.d.ts"), "y.npy": DATA, "m.d.ts": DATA, "y.json": "true" };
    const { fails, path, read, list } = workspace(t, { ...files, "deep/er/keep": "" });
    symlinkSync(path("deep/er"), path("link"));
    symlinkSync(path("m.onnx"), path("deep/alias.onnx"));
    const before = [list(), read(victim)];
    fails(command, 1, /cannot write .*an input, or part of the model/);
    assert.deepEqual([list(), read(victim)], before);
  });
}

test("no output takes the place of a data file that is missing", (t) => {
  const { fails, list } = workspace(t, { "m.onnx": withData("w.bin", "y.npy"), "w.bin": DATA });
  fails(`${RUN} -o .`, 1, /cannot write y\.npy/);
  assert.deepEqual(list(), ["m.onnx", "w.bin"]);
});

test("an output may go through folders that do not exist yet", async (t) => {
  const { path, read, list } = workspace(t);
  await writeFiles([{ path: `${path(".")}/a/../b/c/y`, content: ["new"] }], []);
  assert.deepEqual([read("b/c/y"), list("b/c")], ["new", ["y"]]);
});

test("an address in place of a path is shown without its query", (t) => {
  workspace(t).fails(
    "inspect https://me:key@host/m.onnx?sig=1",
    1,
    /^scanpad: https:\/\/host\/m.onnx\?\.\.\. no/,
  );
});

test("an earlier output beside the model's data is replaced", (t) => {
  const { run, read } = workspace(t, { "m.onnx": withData("w.bin", "\0"), "w.bin": DATA, "y.json": "0" });
  run(`${RUN} -o . --format json`);
  assert.equal(read("y.json"), "[1, 2]\n");
});

test("a replaced file keeps its mode, and a new one gets the usual mode", POSIX, async (t) => {
  const modes = { private: 0o600, shared: 0o666, program: 0o750, frozen: 0o444 };
  const names = Object.keys(modes);
  const { path, read } = workspace(
    t,
    Object.fromEntries([...names, "usual"].map((name) => [name, "earlier"])),
  );
  for (const name of names) chmodSync(path(name), modes[name]);
  const files = [...names, "new"].map((name) => ({ path: path(name), content: ["later"] }));
  await writeFiles(files, []);
  const modeOf = (name) => statSync(path(name)).mode & 0o777;
  for (const name of names) assert.deepEqual([name, modeOf(name), read(name)], [name, modes[name], "later"]);
  assert.equal(modeOf("new"), modeOf("usual"));
});

test("a pipe is not replaced by a file", POSIX, async (t) => {
  const { path } = workspace(t);
  execFileSync("mkfifo", [path("pipe")]);
  await assert.rejects(writeFiles([{ path: path("pipe"), content: [] }], []), /a device or a pipe/);
});

/** Its output takes many seconds to write as JSON. */
const slowToWrite = model({
  inputs: [value("x", "float32", [])],
  initializers: [int64s("shape", [2 ** 25])],
  nodes: [node("Expand", ["x", "shape"], ["y"])],
  outputs: ["y"],
});

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  test(`${signal} during a write leaves the folder as it was`, POSIX, async (t) => {
    const { path, list, read } = workspace(t, { "m.onnx": slowToWrite, "out/y.json": "earlier" });
    const watcher = watch(path("out"));
    t.after(() => watcher.close());
    const args = "run m.onnx -i 0.1234567 -o out --format json".split(" ");
    const child = spawn(process.execPath, [PROGRAM, ...args], { cwd: path(".") });
    watcher.once("change", () => child.kill(signal));
    assert.deepEqual(await once(child, "exit"), [null, signal]);
    assert.deepEqual(list("out"), ["y.json"]);
    assert.equal(read("out/y.json"), "earlier");
  });
}
