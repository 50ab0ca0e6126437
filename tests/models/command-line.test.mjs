// `scanpad test` and `scanpad inspect` on the cases, as a user would call them.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { workspace } from "../cli/support.mjs";
import { exported, invalid, networks, UNSUPPORTED, valid, whole } from "./cases.mjs";

/** An exported model is kept apart from its data sets, so this puts the two together at `copy`. */
function assemble({ folder, path }, copy) {
  cpSync(folder, copy, { recursive: true });
  cpSync(path, join(copy, "model.onnx"));
  return copy;
}

test("scanpad test passes every case but the unsupported ones", (t) => {
  const { spawn, path } = workspace(t);
  const folders = [...valid, ...invalid, ...networks].map((each) =>
    exported.includes(each) ? assemble(each, path(each.name)) : each.folder,
  );
  const { status, stdout } = spawn(["test", ...folders, "--sequential"]);
  assert.deepEqual(stdout.match(/^FAILED .*/gm), null);
  const unsupported = stdout.match(/(?<=^UNSUPPORTED ).*?(?=: )/gm).map((folder) => basename(folder));
  // The networks have Conv, MatMul or LSTM, and are there to be inspected and rewritten.
  assert.deepEqual(unsupported, [...UNSUPPORTED.keys(), ...networks.map(({ name }) => name)]);
  const passed = valid.length + invalid.length - UNSUPPORTED.size;
  assert.ok(
    stdout.endsWith(`\n${passed} passed, 0 failed, ${unsupported.length} unsupported\n`),
    stdout.slice(-100),
  );
  assert.equal(status, 1);
});

for (const { title, path } of [...whole, ...networks.slice(0, 2)]) {
  test(`scanpad inspect ${title}`, (t) => {
    const { run } = workspace(t);
    const { nodes, unsupported } = JSON.parse(run(["inspect", path, "--json"]));
    const summary = run(["inspect", path]);
    for (const word of [...nodes.map(({ name }) => name), ...unsupported])
      assert.ok(summary.includes(word), word);
  });
}
