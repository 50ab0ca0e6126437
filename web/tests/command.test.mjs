import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { root } from "../../scripts/lib/process.mjs";

const SCRIPT = join(root, "scripts", "demo.mjs");
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

async function printedAddress(child) {
  for await (const line of createInterface(child.stdout)) {
    const [address] = line.match(/http:\S+/) ?? [];
    if (address) return address;
  }
  throw new Error("no address was printed");
}

test("npm run demo serves the page on loopback and prints its address", async (t) => {
  const builtAt = () => statSync(join(root, "dist", "index.js")).mtimeMs;
  const before = builtAt();
  const child = spawn(process.execPath, [SCRIPT, "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => child.kill());
  const address = await printedAddress(child);
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.match(await (await fetch(address)).text(), /<title>scanpad/);
  assert.equal((await fetch(`${address}models/none.onnx`)).status, 404);
  const tarball = await fetch(`${address}scanpad-${version}.tgz`);
  assert.match(`${gunzipSync(await tarball.arrayBuffer())}`, /package\/dist\/index\.js/);
  assert.equal(builtAt(), before, "packing has left dist/ alone");
});

for (const [args, message] of [
  [["--port", "eighty"], /not "eighty"/],
  [["--host"], /--host[\s\S]*Usage/],
]) {
  test(`npm run demo refuses ${args.join(" ")}`, () => {
    const { status, stderr } = spawnSync(process.execPath, [SCRIPT, ...args], { encoding: "utf8" });
    assert.equal(status, 1);
    assert.match(stderr, message);
  });
}
