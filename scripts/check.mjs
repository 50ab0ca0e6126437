// `npm run check -- [STAGE...]`: runs the named stages of lib/stages.mjs and those that they need, or else all.
// Stages run side by side. Each one's output goes to build/logs, and is printed whole when it ends.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, root } from "./lib/process.mjs";
import { LANES, STAGES } from "./lib/stages.mjs";

/** @typedef {import("./lib/stages.mjs").Stage} Stage */

const LOGS = join(root, "build", "logs");
const USAGE = `Usage: npm run check -- [STAGE...]
${STAGES.map(({ name, summary }) => `  ${name.padEnd(14)}${summary}`).join("\n")}`;

/** @param {string} name @returns {Stage[]} */
function withNeeds(name) {
  const stage = STAGES.find((each) => each.name === name);
  if (!stage) return fail(`There is no stage "${name}".\n${USAGE}`);
  return [stage, ...stage.needs.flatMap(withNeeds)];
}

/** As minutes and seconds. @param {number} start */
function timeSince(start) {
  const seconds = Math.round((performance.now() - start) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @type {Map<string, { verdict: "passed" | "FAILED" | "not run", detail: string }>} */
const results = new Map();

/** @param {Stage} stage */
async function execute({ name }) {
  console.log(`== ${name} starts at ${timeSince(0)}`);
  const start = performance.now();
  const path = join(LOGS, `${name}.log`);
  const log = openSync(path, "w");
  const script = join(root, "scripts", "lib", "run-stage.mjs");
  const [status] = await once(
    spawn(process.execPath, [script, name], { stdio: ["ignore", log, log] }),
    "exit",
  );
  closeSync(log);
  const [verdict, time] = /** @type {const} */ ([status === 0 ? "passed" : "FAILED", timeSince(start)]);
  console.log(`\n== ${name}\n${readFileSync(path, "utf8")}== ${name} ${verdict} in ${time}\n`);
  results.set(name, { verdict, detail: time });
}

const names = process.argv.slice(2);
if (names.includes("--help")) {
  console.log(USAGE);
  process.exit(0);
}
const chosen = names.length > 0 ? names.flatMap(withNeeds) : STAGES;
const stages = STAGES.filter((stage) => chosen.includes(stage));
mkdirSync(LOGS, { recursive: true });

/** @type {Map<Stage, Promise<unknown>>} */
const running = new Map();

/** @param {Stage} stage */
function startIfReady(stage) {
  if (results.has(stage.name) || running.has(stage) || !stage.needs.every((name) => results.has(name)))
    return;
  const lacking = stage.needs.filter((name) => results.get(name)?.verdict !== "passed");
  const busy = [...running.keys()].filter(({ lane }) => lane === stage.lane).length;
  if (lacking.length > 0) {
    results.set(stage.name, { verdict: "not run", detail: `it needs ${lacking.join(" and ")}` });
  } else if (busy < LANES[stage.lane].width) {
    running.set(
      stage,
      execute(stage).then(() => running.delete(stage)),
    );
  }
}

stages.forEach(startIfReady);
while (running.size > 0) {
  await Promise.race(running.values());
  stages.forEach(startIfReady);
}

const summary = stages.map(({ name }) => ({ name, verdict: "not run", detail: "", ...results.get(name) }));
for (const { name, verdict, detail } of summary)
  console.log(`${name.padEnd(14)}${verdict.padEnd(9)}${detail}`);
console.log(`\nIn all ${timeSince(0)}. The logs are in build/logs.`);
if (summary.some(({ verdict }) => verdict !== "passed")) process.exitCode = 1;
