import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { scanModel } from "./models.mjs";
import { PROGRAM, ROOT, workspace } from "./support.mjs";

const COMMANDS = ["run", "inspect", "test", "compile", "rewrite"];

test("--help lists the commands, and --version prints the package's", (t) => {
  const { run } = workspace(t);
  assert.deepEqual(run("--help").match(/(?<=^ {2})\w+/gm), COMMANDS);
  assert.equal(run("--version").trim(), JSON.parse(readFileSync(join(ROOT, "package.json"))).version);
});

for (const command of COMMANDS) {
  test(`${command} --help names only options that the manual explains`, (t) => {
    const help = workspace(t).run(`${command} --help`);
    assert.match(help, new RegExp(`^Usage: scanpad ${command} `));
    const manual = readFileSync(join(ROOT, "docs", "command-line.md"), "utf8");
    const section = manual.split(/^## /m).find((part) => part.startsWith(`${command}\n`));
    for (const option of help.match(/--[a-z-]+/g)) assert.match(section, new RegExp(`${option}(?![a-z-])`));
  });
}

const wrongUsage = [
  ["no command", "", /name a command: run, inspect, test, compile, rewrite/],
  ["an unknown command", "constructor", /no command "constructor"/],
  ["an unknown option", "run m.onnx --sequental", /'--sequental'.*scanpad run --help/],
  ["an option without its value", "run m.onnx --input", /--input.*missing/],
  ["no model", "inspect", /name a model file/],
  ["two models", "run m.onnx x.npy", /"x.npy" follows it/],
  ["an unknown format", "run m.onnx -o out --format csv", /npy, pb or json, not "csv"/],
  ["a binary format without a folder", "run m.onnx --format pb", /needs --output-dir/],
  ["an input given twice", "run m.onnx -i x=[[1]] -i x=[[2]]", /twice for "x"/],
  ["an empty name in a part", "run m.onnx --outputs y,", /--outputs has an empty name/],
  ["a shape with a fraction", "inspect m.onnx --shape x=1,2.5", /whole numbers.*"x=1,2.5"/],
  ["a shape without a name", "inspect m.onnx --shape 1,2", /a name and whole numbers/],
  ["no test folder", "test", /name a folder/],
  ["a tolerance that is no number", "test . --rtol 1,5", /--rtol takes a number.*"1,5"/],
  ["compile without a target", "compile m.onnx", /--output model.js/],
  ["compile to another language", "compile m.onnx -o m.ts", /end in .js or .mjs/],
];

for (const [name, args, message] of wrongUsage) {
  test(`status 2 for ${name}`, (t) => {
    assert.equal(workspace(t, { "m.onnx": scanModel() }).fails(args, 2, message), "");
  });
}

const notModels = [
  ["a missing file", {}, /m\.onnx: no such file/],
  ["a folder", { "m.onnx/inside": "" }, /m\.onnx: this is a folder/],
  ["an empty file", { "m.onnx": "" }, /m\.onnx: .*empty/],
  [
    "a Git LFS pointer",
    { "m.onnx": "version https://git-lfs.github.com/spec/v1\noid sha256:0\n" },
    /m\.onnx: .*LFS/,
  ],
];

for (const [name, files, message] of notModels) {
  test(`status 1 for ${name} as the model`, (t) => {
    const { fails } = workspace(t, files);
    for (const args of ["run m.onnx", "inspect m.onnx", "compile m.onnx -o m.js", "rewrite m.onnx -o n.onnx"])
      fails(args, 1, message);
  });
}

test("a reader that closes the pipe early is no failure", async (t) => {
  const { path } = workspace(t, {
    "m.onnx": scanModel(),
    "x.json": JSON.stringify([Array(200_000).fill(1)]),
  });
  const args = [PROGRAM, "run", "m.onnx", "-i", "x.json", "--format", "json"];
  const child = spawn(process.execPath, args, { cwd: path(".") });
  child.stdout.once("data", () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
});
