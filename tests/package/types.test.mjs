import { test } from "node:test";
import { COMPILERS, compile, createTypedApp } from "./compilers.mjs";

const app = createTypedApp();

// Where skipLibCheck is off, the package's declarations are checked too.
const projects = [
  {
    name: "a web app without Node's types",
    files: ["results.ts", "whole-jobs.ts", "dom.ts"],
    options: { module: "esnext", moduleResolution: "bundler", lib: ["es2022", "dom"], types: [] },
  },
  {
    name: "a Node app without the DOM's types",
    files: ["results.ts", "node.cts"],
    options: { module: "nodenext", lib: ["es2022"], types: ["node"] },
  },
  {
    name: "an app with the newest JavaScript",
    files: ["results.ts", "esnext.ts"],
    options: { module: "nodenext", lib: ["esnext", "webworker"], types: [] },
  },
  {
    name: "a library that exports them, with declarations",
    files: ["library.ts"],
    options: { module: "nodenext", lib: ["es2022", "dom"], types: [], declaration: true },
  },
  {
    name: "a library that exports a model's results, with declarations",
    files: ["model-library.ts"],
    options: { module: "nodenext", lib: ["esnext", "dom"], types: [], declaration: true },
  },
  {
    name: "an app with apache-arrow",
    files: ["arrow.ts"],
    options: { module: "nodenext", lib: ["esnext", "dom"], types: [] },
  },
  {
    name: "an app with flechette, whose own declarations are not strict",
    files: ["flechette.ts"],
    options: { module: "nodenext", lib: ["esnext", "dom"], types: [], skipLibCheck: true },
  },
];

for (const [compiler, tsc] of Object.entries(COMPILERS)) {
  for (const { name, files, options } of projects) {
    test(`${compiler}: result types follow the input in ${name}`, () => compile(tsc, app, files, options));
  }
  test(`${compiler}: a program that was written against version 0.1.0 compiles`, () =>
    compile(tsc, app, ["compatible.ts"], { module: "nodenext", lib: ["esnext"], types: [] }));
}
