// Fails if the imports of js/, or the includes of src/, run in a circle among the files and folders of any folder.
// An import that runs upward always closes such a circle.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { fail, root } from "./lib/process.mjs";

/** For each tree, how to find the paths that a file refers to. */
const TREES = {
  src: (/** @type {string} */ text) =>
    Array.from(text.matchAll(/^#include "(?!hwy\/)(.+)"/gm), ([, path]) => `src/${path}`),
  js: (/** @type {string} */ text, /** @type {string} */ file) =>
    Array.from(text.matchAll(/ from "(\..+)";/g), ([, path = ""]) => posix.join(file, "..", path)),
};

/**
 * The files or folders at which the paths `from` and `to` part: js/pad/a.ts and js/core/b.ts give js/pad/ and js/core/.
 * @param {string} from
 * @param {string} to
 */
function siblings(from, to) {
  const [source = [], target = []] = [from, to].map((path) => path.replace(/\.js$/, ".ts").split("/"));
  const depth = source.findIndex((name, index) => name !== target[index]);
  const entry = (/** @type {string[]} */ names) =>
    names.slice(0, depth + 1).join("/") + (names.length > depth + 1 ? "/" : "");
  return [entry(source), entry(target)];
}

/** @type {Map<string, Set<string>>} */
const uses = new Map();
for (const [tree, references] of Object.entries(TREES)) {
  for (const name of readdirSync(join(root, tree), { recursive: true, encoding: "utf8" })) {
    if (!/\.(cc|h|ts)$/.test(name)) continue;
    const file = `${tree}/${name.replaceAll("\\", "/")}`;
    for (const target of references(readFileSync(join(root, file), "utf8"), file)) {
      const [user = "", used = ""] = siblings(file, target);
      if (user !== used) uses.set(user, (uses.get(user) ?? new Set()).add(used));
    }
  }
}

const cleared = new Set();

/**
 * @param {string} entry
 * @param {string[]} users the chain of entries that led to `entry`
 */
function visit(entry, users) {
  if (users.includes(entry))
    fail(`These use each other: ${[...users.slice(users.indexOf(entry)), entry].join(" -> ")}`);
  if (cleared.has(entry)) return;
  for (const used of uses.get(entry) ?? []) visit(used, [...users, entry]);
  cleared.add(entry);
}

for (const entry of uses.keys()) visit(entry, []);
