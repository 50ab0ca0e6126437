// The text that `scanpad compile` writes. compiled.test.mjs tests what that text does.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { model, node, tensor, value } from "../support/onnx.mjs";
import { ACTIVE, branching, ESCAPES, int64s, network, runTimeOperands, withDefault } from "./models.mjs";
import { assertSnapshot, compiled, fixture, ROOT, workspace } from "./support.mjs";

const longConstant = model({
  inputs: [value("x", "uint8", [])],
  initializers: [tensor("weights", "uint8", [300], new Uint8Array(300))],
  nodes: [node("Add", ["x", "weights"], ["y"])],
  outputs: ["y"],
});

const STRICT = { strict: true, noEmit: true, module: "nodenext", target: "es2022", types: [] };

function typeCheck(folder) {
  const tsc = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  return spawnSync(process.execPath, [tsc, "--project", folder], { cwd: folder, encoding: "utf8" });
}

const snapshots = [
  ["pad2d_reflect", fixture("pad2d_reflect.onnx"), ""],
  ["position_ids", fixture("position_ids.onnx"), ""],
  ["branching", branching, "--sequential"],
  ["default", withDefault, ""],
  ["run-time-operands", runTimeOperands, ""],
  ["part", network, "--inputs hidden --outputs padded"],
  ["part-with-shape", network, "--inputs hidden --outputs padded --shape hidden=2"],
];

/** The functions after `forward` do not depend on the model. */
const upToForward = (text) => /^.*?^export function forward.*?^\}\n/ms.exec(text)[0];

for (const [name, bytes, args] of snapshots) {
  test(`the text for ${name}`, (t) => {
    const { run, read } = workspace(t, { [`${name}.onnx`]: bytes });
    assert.equal(run(`compile ${name}.onnx -o out/m.js ${args}`), "wrote out/m.js and out/m.d.ts\n");
    assertSnapshot(`${name}.js.txt`, `${upToForward(read("out/m.js"))}\n${read("out/m.d.ts")}`);
  });
}

test("a module of direct calls is short, and does not import the ONNX engine", async (t) => {
  const { text } = await compiled(t, runTimeOperands);
  assert.deepEqual(text.match(/(?<=^import .* from ).*/gm), ['"scanpad";']);
  assert.ok(text.length < 8000, `${text.length} characters`);
});

// The functions are taken from the built package, where a bundler could have renamed what they call.
test("a module declares or imports every name that it uses", (t) => {
  const { run, path } = workspace(t, {
    "a.onnx": branching,
    "b.onnx": runTimeOperands,
    "c.onnx": longConstant,
  });
  const modules = ["a", "b", "c"].map((name) => {
    run(`compile ${name}.onnx -o ${name}.js`);
    rmSync(path(`${name}.d.ts`));
    return `${name}.js`;
  });
  const compilerOptions = { ...STRICT, checkJs: true };
  writeFileSync(path("tsconfig.json"), JSON.stringify({ compilerOptions, files: modules }));
  const { stdout } = typeCheck(path("."));
  assert.match(stdout, /^a\.js.*'feeds' implicitly has an 'any' type/m, "the modules are checked");
  assert.deepEqual(stdout.match(/.*Cannot find name.*/g), null);
});

const NAMES = [
  ...[
    "__proto__",
    "constructor",
    "class",
    "await",
    "undefined",
    "NaN",
    "Float32Array",
    "Object",
    "INPUTS",
    "0",
    "1a",
  ],
  ...[
    "feeds",
    "forward",
    "nodes",
    "values",
    "cumsum",
    "createNode",
    "readFeeds",
    "a.b",
    "a/b",
    "a_b",
    "a_b_2",
    "é",
  ],
  ...['"]); globalThis.injected = 1; //', "*/ globalThis.injected = 1; /*", "\u2028globalThis.injected = 1"],
  ...[`\`\${globalThis.injected = 1}\``, "</script><!--", "\\", ESCAPES],
];

/** Each name is an input, a symbolic dim and, with a suffix, an output. */
const oddNames = model({
  inputs: NAMES.map((name) => value(name, "int32", [name])),
  initializers: [int64s("pad", [0], [])],
  nodes: NAMES.map((name) => node("CumSum", [name, "pad"], [`${name} `], {}, { name })),
  outputs: [...NAMES.map((name) => `${name} `), "__proto__"],
});

test("names from the model never become code", async (t) => {
  const { forward, text, types } = await compiled(t, oddNames);
  const results = forward(Object.fromEntries(NAMES.map((name, index) => [name, Int32Array.of(index, 100)])));
  assert.deepEqual(
    Object.entries(results).map(([name, { data }]) => [name, ...data]),
    [...NAMES.map((name, index) => [`${name} `, index, index + 100]), ["__proto__", 0, 100]],
  );
  assert.equal(globalThis.injected, undefined);
  assert.doesNotMatch(text + types, ACTIVE);
  assert.doesNotMatch(text, /<\/script|<!--|\u2028/);
});

const USER_CODE = `
import { forward } from "./default.mjs";
import { forward as odd } from "./odd.js";

export const data: Int32Array = forward({ x: Int32Array.of(1) }).y.data;
forward({ x: { data: Int32Array.of(1), dims: [1] }, fill: 2 });
export const quoted = (results: ReturnType<typeof odd>): Int32Array[] => [results["a.b "].data, results.__proto__.data];
// @ts-expect-error: x is missing
forward({ fill: 2 });
// @ts-expect-error: no such input
forward({ x: [1], z: [1] });
// @ts-expect-error: x is int32
forward({ x: ["one"] });
// @ts-expect-error: no such output
forward({ x: [1] }).z;
// @ts-expect-error: y is int32
export const wrong: Float32Array = forward({ x: [1] }).y.data;
`;

test("the types hold in strict TypeScript", (t) => {
  const { run, path } = workspace(t, {
    "default.onnx": withDefault,
    "odd.onnx": oddNames,
    "user.ts": USER_CODE,
    "tsconfig.json": JSON.stringify({ compilerOptions: STRICT }),
  });
  assert.match(run("compile default.onnx -o default.mjs"), /default\.d\.mts/);
  run("compile odd.onnx -o odd.js");
  const { status, stdout } = typeCheck(path("."));
  assert.deepEqual({ status, stdout }, { status: 0, stdout: "" });
});

test("a model that cannot run leaves an earlier module alone", (t) => {
  const { fails, list, read } = workspace(t, { "m.onnx": network, "m.js": "earlier" });
  fails("compile m.onnx -o m.js", 1, /MatMul/);
  assert.deepEqual(list(), ["m.js", "m.onnx"]);
  assert.equal(read("m.js"), "earlier");
});

test("a model over the limit is refused, and a small part of it is not", (t) => {
  const bytes = model({
    inputs: [value("x", "int8", [])],
    initializers: [tensor("weights", "int8", [2 ** 26], new Int8Array(2 ** 26))],
    nodes: [node("Neg", ["x"], ["small"]), node("Add", ["small", "weights"], ["y"])],
    outputs: ["y"],
  });
  const { run, fails } = workspace(t, { "m.onnx": bytes });
  fails("compile m.onnx -o m.js", 1, /takes 65 MiB, and the limit for compile is 64/);
  run("compile m.onnx -o m.js --outputs small");
});
