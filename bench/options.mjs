// @ts-check
// The command line.
import { parseArgs } from "node:util";
import { SECTIONS } from "./workloads.mjs";

/** @import { CallName, Pace, PeerName, SectionName } from "./types.js" */

const TIMED_SECTIONS = /** @type {SectionName[]} */ (Object.keys(SECTIONS));
const FIGURE_SECTIONS = /** @type {const} */ (["load", "memory", "startup", "size"]);
const BROWSERS = /** @type {const} */ (["chromium", "firefox"]);
/** @type {CallName[]} */
const CALLS = ["direct", "model", "out", "resident", "model-resident"];
/** @type {PeerName[]} */
const PEERS = ["ort-web", "tfjs", "ort-node", "loop", "loop-out", "copy", "copy-within"];

/** @type {Record<"node" | "browser" | "quick", Pace>} */
const PACES = {
  node: { warmUpMs: 40, sampleMs: 15, rounds: 13, budgetMs: 300 },
  browser: { warmUpMs: 30, sampleMs: 10, rounds: 9, budgetMs: 150 },
  quick: { warmUpMs: 20, sampleMs: 5, rounds: 5, budgetMs: 50 },
};

/** A target's worst workload is mostly the noisiest one, so a run that is recorded takes more rounds. */
const RECORDED_ROUNDS = "45";

export const USAGE = `Usage: npm run bench -- [FILTER...] [options]

A FILTER picks the workloads whose names hold all of its words: "pad uint8 reflect".

  --sections LIST  of ${TIMED_SECTIONS.join(", ")},
                   and in Node ${FIGURE_SECTIONS.join(", ")}
  --calls LIST     ways to call scanpad: ${CALLS.join(", ")}
  --peers LIST     of ${PEERS.join(", ")}
  --browser NAME   ${BROWSERS.join(" or ")}, in place of Node
  --quick          fewer and shorter rounds
  --rounds N       this many rounds, to tell close times apart
  --check          verify every result and time nothing
  --list           print the workloads' names and stop
  --write          after a whole run of ${RECORDED_ROUNDS} rounds, update its part of docs/performance.md
  --help

Lists are separated by commas. Exit status: 1 if a result is wrong, 2 for wrong usage.`;

/**
 * @template {string} T
 * @param {string} flag
 * @param {string[] | undefined} given
 * @param {readonly T[]} known
 */
function choose(flag, given, known) {
  return given?.map((name) => {
    const choice = known.find((candidate) => candidate === name);
    if (!choice) throw new Error(`--${flag} takes ${known.join(", ")}, but got "${name}"`);
    return choice;
  });
}

/** @param {string | undefined} list */
const split = (list) => list?.split(",").filter(Boolean);

/**
 * @param {Pace} pace
 * @param {string | undefined} rounds
 */
function withRounds(pace, rounds) {
  if (rounds === undefined) return pace;
  if (!/^[1-9]\d*$/.test(rounds))
    throw new Error(`--rounds takes a whole number from 1, but got "${rounds}"`);
  return { ...pace, rounds: Number(rounds), budgetMs: (pace.budgetMs / pace.rounds) * Number(rounds) };
}

/** @param {string[]} args */
export function parseOptions(args) {
  const [text, flag] = /** @type {const} */ ([{ type: "string" }, { type: "boolean" }]);
  const choices = { sections: text, calls: text, peers: text, browser: text, rounds: text };
  const switches = { quick: flag, check: flag, list: flag, write: flag, help: flag };
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { ...choices, ...switches },
  });
  const { quick, check, list, write, help } = values;

  const browser = choose("browser", values.browser === undefined ? [] : [values.browser], BROWSERS)?.[0];
  const chosen = choose("sections", split(values.sections), [...TIMED_SECTIONS, ...FIGURE_SECTIONS]);
  const calls = choose("calls", split(values.calls), CALLS);
  const peers = choose("peers", split(values.peers), PEERS);
  const isPartial = Boolean(positionals.length || chosen || calls || peers);
  if (write && (isPartial || quick || check || values.rounds))
    throw new Error("--write takes no other option but --browser");

  const filters = positionals.map((filter) => filter.split(" "));
  const matches = (/** @type {{ name: string }} */ { name }) =>
    !filters.length || filters.some((words) => words.every((word) => name.includes(word)));
  // Scaling is slow, and tells of the machine's memory rather than of the engine.
  const sections = TIMED_SECTIONS.filter((name) => chosen?.includes(name) ?? !(browser && name === "scaling"))
    .map((name) => {
      const section = SECTIONS[name];
      const defaultPeers = section.peers.filter((peer) => !browser || peer !== "ort-node");
      const contestants = [...new Set([...(calls ?? section.calls), ...(peers ?? defaultPeers)])];
      return { name, title: section.title, contestants, workloads: section.workloads.filter(matches) };
    })
    .filter(({ workloads, contestants }) => workloads.length && contestants.length);

  const hasFigures = !browser && !check;
  const figures = FIGURE_SECTIONS.filter((name) => chosen?.includes(name) ?? (hasFigures && !isPartial));
  if (figures.length && !hasFigures) throw new Error(`${figures.join(", ")}: not with --browser or --check`);
  if (!sections.length && !figures.length) throw new Error("nothing matches; --list prints the workloads");

  const pace = check
    ? undefined
    : withRounds(
        PACES[quick ? "quick" : browser ? "browser" : "node"],
        write ? RECORDED_ROUNDS : values.rounds,
      );
  return { sections, figures, browser, pace, isPartial, list, write, help };
}

/** @typedef {ReturnType<typeof parseOptions>} Options */
