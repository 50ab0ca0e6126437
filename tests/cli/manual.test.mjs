// Runs the commands that docs/command-line.md and docs/rewrite.md show, and compares what they print.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { encodeNpy } from "../../build/js/cli/formats/npy.js";
import { ints, pad, through, toEight } from "../library/rewrite/models.mjs";
import { tensor } from "../support/onnx.mjs";
import { scanModel } from "./models.mjs";
import { fixture, POSIX, ROOT, workspace } from "./support.mjs";

const manual = ["command-line.md", "rewrite.md"]
  .map((page) => readFileSync(join(ROOT, "docs", page), "utf8").replaceAll("\r\n", "\n"))
  .join("");
const blocks = (language) =>
  [...manual.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, "gms"))].map(([, text]) => text);

/** The arguments of a command, without the program's name and the shell's quotes. */
const argumentsOf = (command) =>
  command
    .match(/'[^']*'|\S+/g)
    .slice(1)
    .map((word) => word.replaceAll("'", ""));

const rows = (...values) => tensor("", "float32", [2, 3], values);
const testCase = (name, model, input, output) => ({
  [`cases/${name}/model.onnx`]: model,
  [`cases/${name}/test_data_set_0/input_0.pb`]: input,
  [`cases/${name}/test_data_set_0/output_0.pb`]: output,
});

const FILES = {
  "scan.onnx": scanModel(),
  "x.npy": Buffer.concat(encodeNpy({ type: "float32", data: new Float32Array(6), dims: [2, 3] })),
  "pad2d_reflect.onnx": fixture("pad2d_reflect.onnx"),
  "position_ids.onnx": fixture("position_ids.onnx"),
  "to_eight.onnx": through([...toEight, pad()], { dims: ["n"], initializers: [ints("zero", [0])] }),
  ...testCase("ones", scanModel(), rows(1, 1, 1, 1, 1, 1), rows(1, 2, 3, 1, 2, 3)),
  ...testCase("scan", scanModel(), rows(1, 2, 3, 4, 5, 6), rows(1, 3, 6, 4, 9, 16)),
};

const transcripts = blocks("text").filter((text) => text.startsWith("$ "));

for (const transcript of transcripts) {
  const steps = transcript
    .split(/^\$ /m)
    .slice(1)
    .map((step) => /^(.*?)\n(.*)/s.exec(step).slice(1));
  test(`the manual's "${steps.at(-1)[0]}"`, POSIX, (t) => {
    // What the manual shows with `cat` is the content of that file.
    const shown = steps.filter(([command]) => command.startsWith("cat "));
    const files = Object.fromEntries(shown.map(([command, text]) => [command.slice(4), text]));
    const { spawn } = workspace(t, { ...FILES, ...files });
    for (const [command, printed] of steps.filter((step) => !shown.includes(step)))
      assert.equal(spawn(argumentsOf(command)).stdout.trimEnd(), printed.trimEnd());
  });
}

test("the manual's compiled code is what compile writes, and its other commands succeed", (t) => {
  const { run, read } = workspace(t, FILES);
  const [code, ...others] = blocks("text").filter((text) => !transcripts.includes(text));
  assert.deepEqual([others, transcripts.length > 0], [[], true]);
  run("compile position_ids.onnx -o position_ids.js");
  assert.ok(read("position_ids.js").includes(code));
  for (const command of blocks("sh").join("").trimEnd().split("\n")) run(argumentsOf(command));
});
