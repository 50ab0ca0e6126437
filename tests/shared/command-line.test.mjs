// `scanpad test` and `scanpad inspect` on the shared folders, as a user would call them.
import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { workspace } from "../cli/support.mjs";
import { invalid, networks, SHARED, UNSUPPORTED, valid, whole } from "./cases.mjs";

test("scanpad test passes every case but the unsupported ones", (t) => {
  const folders = ["conformance", "models"].map((name) => `${SHARED}/${name}`);
  const { status, stdout } = workspace(t).spawn(["test", ...folders, "--sequential"]);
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

for (const { title, path } of whole) {
  test(`scanpad inspect ${title}`, (t) => {
    const { run } = workspace(t);
    const { nodes, unsupported } = JSON.parse(run(["inspect", path, "--json"]));
    const summary = run(["inspect", path]);
    for (const word of [...nodes.map(({ name }) => name), ...unsupported])
      assert.ok(summary.includes(word), word);
  });
}
