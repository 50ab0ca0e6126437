// @ts-check
// The command line.
import { parseArgs } from "node:util";
import { hasInstaller } from "../scripts/lib/toolchain.mjs";
import { BROWSER_NAMES, findBrowser } from "../tests/support/browsers.mjs";
import { resolveCommit } from "./baseline.mjs";
import { measuresFor } from "./measures.mjs";

/** @import { HostName, Measure } from "./types.js" */

const TIMED = Object.keys(measuresFor(1));
const FIGURES = /** @type {const} */ (["size", "startup", "memory"]);
/** @type {HostName[]} */
const HOSTS = ["node", ...BROWSER_NAMES];

export const USAGE = `Usage: npm run bench -- [FILTER...] [options]

With no FILTER or --measures, everything runs in Node and in each browser that is installed. Otherwise the
host is Node. A FILTER picks the workloads whose names hold all of its words, such as "pad uint8 edge".

  --measures LIST   of ${[...TIMED, ...FIGURES].join(", ").replace(/(.{60,}?,) /g, `$1\n${" ".repeat(20)}`)}
  --hosts LIST      of ${HOSTS.join(", ")}
  --against COMMIT  also build that commit, and race the working tree against it
  --rounds N        this many rounds, to tell close times apart
  --seed N          other random shapes
  --check           verify every result and time nothing
  --list            print the workloads' names and stop
  --write           run everything in all four hosts, then rewrite bench/results/ and docs/performance.*
  --resume          with --write, keep the times that the last --write saved, and take only the rest
  --help

Lists are separated by commas. Exit status: 1 if a result is wrong, 2 for wrong usage.`;

/**
 * @template {string} T
 * @param {string} flag
 * @param {string | undefined} list
 * @param {readonly T[]} known
 */
function choose(flag, list, known) {
  return list?.split(",").map((name) => {
    const choice = known.find((candidate) => candidate === name);
    if (!choice) throw new Error(`--${flag} takes ${known.join(", ")}, but got "${name}"`);
    return choice;
  });
}

/**
 * @param {string} flag
 * @param {string | undefined} text
 */
function wholeNumber(flag, text) {
  if (text === undefined) return undefined;
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${flag} takes a whole number from 1, but got "${text}"`);
  return Number(text);
}

/** @param {string[]} args */
export function parseOptions(args) {
  const [text, flag] = /** @type {const} */ ([{ type: "string" }, { type: "boolean" }]);
  const choices = { measures: text, hosts: text, against: text, rounds: text, seed: text };
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { ...choices, check: flag, list: flag, write: flag, resume: flag, help: flag },
  });
  const { check, list, write, resume, help, against } = values;
  if (
    write &&
    (positionals.length || Object.keys(values).some((name) => !["write", "against", "resume"].includes(name)))
  )
    throw new Error("--write takes no other option than --against and --resume");
  if (resume && !write) throw new Error("--resume needs --write");

  const chosen = choose("measures", values.measures, [...TIMED, ...FIGURES]);
  const [rounds, seed] = [wholeNumber("rounds", values.rounds), wholeNumber("seed", values.seed)];
  const commit = against === undefined ? undefined : resolveCommit(against);
  const isPartial = Boolean(positionals.length || chosen);
  const matches = (/** @type {{ name: string }} */ { name }) =>
    !positionals.length ||
    positionals.some((filter) => filter.split(" ").every((word) => name.includes(word)));

  const installed = HOSTS.filter((host) => host === "node" || (!isPartial && findBrowser(host)));
  const hosts = choose("hosts", values.hosts, HOSTS) ?? (write ? HOSTS : installed);
  const missing = hosts.filter((host) => host !== "node" && !findBrowser(host));
  if (missing.length) throw new Error(`these hosts are not installed: ${missing.join(", ")}`);

  /** @type {(measure: Measure) => Measure} */
  const asAsked = ({ workloads, comparisons, pace, ...rest }) => ({
    ...rest,
    workloads: workloads.filter(matches),
    comparisons: commit ? [...comparisons, { rival: "baseline" }] : comparisons,
    pace: rounds ? { ...pace, rounds, budgetMs: (pace.budgetMs / pace.rounds) * rounds } : pace,
  });
  const asked = Object.entries(measuresFor(seed ?? 1))
    .map(([name, measure]) => ({ name, ...asAsked(measure) }))
    .filter(({ name, workloads }) => workloads.length && (chosen?.includes(name) ?? true));
  const asksForPython = hosts.includes("node") && asked.some(({ name }) => name === "python");
  const usesPython = asksForPython && hasInstaller();
  const lacksPython = asksForPython && !usesPython;
  const measures = asked.filter(({ name }) => name !== "python" || usesPython);

  const figures = FIGURES.filter(
    (name) => chosen?.includes(name) ?? (hosts.includes("node") && !check && !isPartial),
  );
  if (!asked.length && !figures.length) throw new Error("nothing matches; --list prints the workloads");
  return {
    measures,
    hosts: measures.length ? hosts : [],
    figures,
    commit,
    usesPython,
    lacksPython,
    check,
    list,
    write,
    resume,
    help,
  };
}

/** @typedef {ReturnType<typeof parseOptions>} Options */
