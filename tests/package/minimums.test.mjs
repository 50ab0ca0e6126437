// A host that is too old is told so. The hosts are stand-ins, made from what their makers and users report.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createApp, reportOf } from "./app.mjs";

const app = createApp();
const firstCallIn = (host) => reportOf(process.execPath, ["old-host.js", host], app);

const refused = [
  { host: "Chrome 114", cause: /Chrome.*115/ },
  { host: "a host with no SIMD", cause: /SIMD/ },
  { host: "iOS 16.4.1", cause: /16\.4/ },
];
for (const { host, cause } of refused) {
  test(`${host} is refused, with the cause`, () => {
    const { message, ...error } = firstCallIn(host);
    assert.deepEqual(error, { name: "ScanpadError", code: "unsupported" });
    assert.match(message, cause);
  });
}

test("iOS 16.5 is not refused", () => assert.deepEqual(firstCallIn("iOS 16.5"), { sums: [1, 3] }));

test("npm is told of the Node versions that can `require` an ES module", () => {
  const { engines } = JSON.parse(readFileSync(join(app, "node_modules", "scanpad", "package.json"), "utf8"));
  assert.match(engines.node, /^\^20\.19(\.0)? \|\| >=22\.12(\.0)?$/);
});
