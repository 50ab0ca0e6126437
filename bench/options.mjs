// @ts-check
// The command line.
import { parseArgs } from "node:util";
import { BROWSER_NAMES, findBrowser } from "../tests/support/browsers.mjs";
import { PACES, SECTIONS } from "./workloads/sections.mjs";
import { randomShapes } from "./workloads/sweeps.mjs";

/** @import { CallName, HostName, Pace, PeerName, SectionName } from "./types.js" */

const TIMED_SECTIONS = /** @type {SectionName[]} */ (Object.keys(SECTIONS));
const FIGURE_SECTIONS = /** @type {const} */ (["load", "memory", "startup", "size"]);
/** @type {HostName[]} */
const HOSTS = ["node", ...BROWSER_NAMES];
/** @type {CallName[]} */
const CALLS = ["direct", "model", "out", "resident", "model-resident"];
/** @type {PeerName[]} */
// biome-ignore format: runtimes, loops, copies
const PEERS = [
  "ort-web", "tfjs", "ort-node",
  "loop", "loop-out", "elements-out", "set-out",
  "copy", "copy-out", "copy-within",
];

const EXPORTED_PACE = { ...PACES.usual, warmUpMs: 10, rounds: 7 };
const QUICK = { rounds: 5, sampleMs: 3 };

export const USAGE = `Usage: npm run bench -- [FILTER...] [options]

With no FILTER, sections, calls or peers, everything runs in Node and in each browser that is installed.
Otherwise the host is Node. A FILTER picks the workloads whose names hold all of its words: "pad uint8 reflect".

  --hosts LIST     of ${HOSTS.join(", ")}
  --sections LIST  of ${TIMED_SECTIONS.join(", ")},
                   and in Node exported, ${FIGURE_SECTIONS.join(", ")}
  --calls LIST     ways to call scanpad: ${CALLS.join(", ")}
  --peers LIST     of ${PEERS.join(", ")}
  --reused         only the calls and peers that write into a reused array
  --quick          fewer and shorter rounds
  --rounds N       this many rounds, to tell close times apart
  --seed N         other random shapes
  --check          verify every result and time nothing
  --list           print the workloads' names and stop
  --write          run everything in all four hosts, then rewrite bench/results/ and docs/performance.*
  --help

Lists are separated by commas. Exit status: 1 if a result is wrong, 2 for wrong usage.`;

/**
 * @template {string} T
 * @param {string} flag
 * @param {string | undefined} list
 * @param {readonly T[]} known
 */
function choose(flag, list, known) {
  return list
    ?.split(",")
    .filter(Boolean)
    .map((name) => {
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
  const choices = { hosts: text, sections: text, calls: text, peers: text, rounds: text, seed: text };
  const switches = { reused: flag, quick: flag, check: flag, list: flag, write: flag, help: flag };
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { ...choices, ...switches },
  });
  const { reused, quick, check, list, write, help } = values;
  if (write && args.length > 1) throw new Error("--write takes no other option");

  const chosen = choose("sections", values.sections, [...TIMED_SECTIONS, "exported", ...FIGURE_SECTIONS]);
  const calls = choose("calls", values.calls, CALLS);
  const peers = choose("peers", values.peers, PEERS);
  const [rounds, seed] = [wholeNumber("rounds", values.rounds), wholeNumber("seed", values.seed)];
  const isPartial = Boolean(positionals.length || chosen || calls || peers || reused);

  const filters = positionals.map((filter) => filter.split(" "));
  const matches = (/** @type {string} */ name) =>
    !filters.length || filters.some((words) => words.every((word) => name.includes(word)));

  /** @param {Pace} usual */
  function paceOf(usual) {
    if (check) return undefined;
    const pace = { ...usual, ...(quick && QUICK), ...(rounds && { rounds }) };
    return { ...pace, budgetMs: (usual.budgetMs / usual.rounds) * pace.rounds };
  }

  /** @param {HostName} host */
  function planOf(host) {
    const isNode = host === "node";
    const sections = TIMED_SECTIONS.filter(
      (name) => chosen?.includes(name) ?? (isNode || !SECTIONS[name].isNodeOnly),
    )
      .map((name) => {
        const section = { ...SECTIONS[name], ...(!isNode && SECTIONS[name].inBrowsers) };
        const contestants = [...(calls ?? section.calls), ...(peers ?? section.peers)].filter(
          (contestant) => !reused || /out$|resident$|within$/.test(contestant),
        );
        const all = name === "shapes" && seed ? randomShapes(seed) : section.workloads;
        const workloads = all.filter((workload) => matches(workload.name));
        return { name, title: section.title, contestants, workloads, pace: paceOf(section.pace) };
      })
      .filter(({ workloads, contestants }) => workloads.length && contestants.length);
    const hasExported = isNode && (chosen?.includes("exported") ?? !isPartial);
    return { host, sections, exported: hasExported && { matches, pace: paceOf(EXPORTED_PACE) } };
  }

  const installed = HOSTS.filter((host) => host === "node" || (!isPartial && findBrowser(host)));
  const hosts = choose("hosts", values.hosts, HOSTS) ?? (write ? HOSTS : installed);
  const plans = hosts.map(planOf).filter(({ sections, exported }) => sections.length || exported);

  const hasFigures = hosts.includes("node") && !check;
  const figures = FIGURE_SECTIONS.filter((name) => chosen?.includes(name) ?? (hasFigures && !isPartial));
  if (figures.length && !hasFigures)
    throw new Error(`${figures.join(", ")}: only in Node, and not with --check`);
  if (!plans.length && !figures.length) throw new Error("nothing matches; --list prints the workloads");
  return { plans, figures, isPartial, check, list, write, help };
}

/** @typedef {ReturnType<typeof parseOptions>} Options */
/** @typedef {Options["plans"][number]} Plan */
