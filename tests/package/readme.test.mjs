// What a stranger has after `npm install`: the README, and whatever it points to.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { test } from "node:test";
import { findExamples, toProgram } from "../docs/examples.mjs";
import { createApp, execute } from "./app.mjs";

const app = createApp();
const installed = join(app, "node_modules", "scanpad");
const read = (page) => readFileSync(join(installed, page), "utf8");
const withoutCode = (markdown) => markdown.replace(/^ *```.*?^ *```/gms, "");

test("the README's examples run in the app's own folder, and give what they say", () => {
  const examples = findExamples(read("README.md"));
  assert.match(examples[0].code, /\/\/ =>/);
  for (const { line, code } of examples) {
    writeFileSync(join(app, `readme-${line}.js`), toProgram(code));
    execute(process.execPath, [`readme-${line}.js`], app);
  }
});

/** As GitHub and npm make them from headings. */
const anchorsOf = (page) =>
  [...withoutCode(read(page)).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

/** The targets of a page's links and pictures, but for those on the web. */
const linksOf = (page) =>
  [
    ...withoutCode(read(page))
      .replace(/`[^`]*`/g, "")
      .matchAll(/\]\(([^)\s]+)\)/g),
  ]
    .map(([, target]) => target)
    .filter((target) => !/^https?:/.test(target));

function isDead(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? relative(installed, join(installed, dirname(page), path)) : page;
  if (target.split(sep)[0] === ".." || !existsSync(join(installed, target))) return true;
  return anchor !== undefined && !anchorsOf(target).includes(anchor);
}

test("the README links to the manual", () => assert.ok(linksOf("README.md").includes("docs/api.md")));

for (const page of readdirSync(installed, { recursive: true }).filter((name) => name.endsWith(".md"))) {
  test(`every link of ${page} leads to a file and heading in the package`, () => {
    assert.deepEqual(
      linksOf(page).filter((link) => isDead(page, link)),
      [],
    );
  });
}
