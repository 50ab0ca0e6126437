// Says in words how scanpad did against the loop.
import { inWords } from "../tensors/shape.js";
import { formatSize, type Measurement } from "./protocol.js";

/** Times that differ by less than this factor change places from run to run. */
const TIE = 1.1;

export type Standing = "win" | "tie" | "loss" | "unsteady";

/** How scanpad did at one size, and the factor, at least 1, between its time and the loop's. */
export function standingAt({ milliseconds, ratios }: Measurement): { standing: Standing; factor: number } {
  const { scanpad, loop } = milliseconds;
  const factor = Math.max(loop / scanpad, scanpad / loop);
  // Close times change places by chance, so their rounds disagree only if each wins one by more than TIE.
  const margin = factor < TIE ? TIE : 1;
  if (Math.max(...ratios) >= margin && Math.min(...ratios) <= 1 / margin)
    return { standing: "unsteady", factor };
  if (factor < TIE) return { standing: "tie", factor };
  return { standing: scanpad < loop ? "win" : "loss", factor };
}

/** Such as `from 4K elements`, or `at 256 and 4K to 64K elements`. `sizes` are some of `all`. */
function where(sizes: readonly number[], all: readonly number[]): string {
  if (sizes.length === all.length) return "at every size";
  const runs: number[][] = [];
  for (const [index, size] of all.entries()) {
    if (!sizes.includes(size)) continue;
    if (!sizes.includes(all[index - 1] ?? 0)) runs.push([]);
    runs.at(-1)?.push(size);
  }
  const ends = runs.map((run) => [...new Set([run[0], run.at(-1)])].map((size) => formatSize(size ?? 0)));
  if (runs.length === 1 && sizes.at(-1) === all.at(-1)) return `from ${ends[0]?.[0]} elements`;
  return `at ${inWords(ends.map((pair) => pair.join(" to ")))} elements`;
}

const WORDING: Record<Standing, (place: string, factor: string) => string> = {
  win: (place, factor) => `scanpad beats the loop ${place}, and is up to ${factor} times as fast`,
  loss: (place, factor) => `scanpad loses to the loop ${place}, and takes up to ${factor} times as long`,
  tie: (place) => `scanpad ties with the loop ${place}`,
  unsteady: (place) => `The machine was too unsteady to tell which is faster ${place}`,
};

export function verdictOn(measurements: readonly Measurement[]): string {
  const results = measurements.map((each) => ({ size: each.size, ...standingAt(each) }));
  const all = results.map(({ size }) => size);
  const clauses = Object.entries(WORDING).flatMap(([standing, word]) => {
    const alike = results.filter((result) => result.standing === standing);
    const sizes = alike.map(({ size }) => size);
    const factor = Math.max(...alike.map((result) => result.factor));
    return alike.length > 0 ? [word(where(sizes, all), factor.toFixed(1))] : [];
  });
  return `${clauses.join(". ")}.`;
}
