// @ts-check
// Times several calls in interleaved rounds, so that a slow spell of the machine falls on all alike.

/** @import { Pace, Runner, Timing } from "./types.js" */

const MIN_SAMPLES = 5;
/** Wasm is optimised between calls, never during one, so even a slow call is warmed more than once. */
const MIN_WARM_UPS = 2;
const SETTLING = { arrays: 128, bytes: 2 ** 23 };

/** Finalizers and some of the collector's work run only from the event loop. */
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/**
 * @param {number[]} values
 * @param {number} fraction
 */
function quantile(values, fraction) {
  const sorted = values.toSorted((a, b) => a - b);
  const position = (sorted.length - 1) * fraction;
  const [below = Number.NaN, above = below] = sorted.slice(Math.floor(position));
  return below + (above - below) * (position % 1);
}

/** @param {number[]} values */
export const median = (values) => quantile(values, 0.5);

/** One call and the samples taken of it. */
class Stopwatch {
  /** @type {number[]} */
  samples = [];
  callsPerSample = 1;
  msPerCall = 0;
  /** Keeps the engine from dropping a call as unused. @type {unknown} */
  result;

  /** @param {Runner} runner */
  constructor({ run, time }) {
    this.call = run;
    this.time = time ?? this.timeHere;
  }

  /**
   * The milliseconds that `count` calls take.
   * @param {number} count
   */
  async timeHere(count) {
    const { call } = this;
    const start = performance.now();
    this.result = call();
    if (this.result instanceof Promise) {
      await this.result;
      for (let done = 1; done < count; done++) this.result = await call();
    } else {
      this.repeat(count - 1);
    }
    const elapsed = performance.now() - start;
    this.result = undefined;
    return elapsed;
  }

  /**
   * Times one batch of calls, and sizes the next to last `sampleMs`.
   * @param {number} sampleMs
   */
  async lap(sampleMs) {
    const { callsPerSample } = this;
    this.msPerCall = (await this.time(callsPerSample)) / callsPerSample;
    this.callsPerSample = Math.min(Math.ceil(sampleMs / this.msPerCall), 8 * callsPerSample);
    return this.msPerCall;
  }

  /**
   * Takes one sample. A quick call first runs once untimed, to bring its arrays back into the cache.
   * Otherwise that cost would fall on all of a sample of one call, and on a tenth of a sample of ten.
   * @param {number} sampleMs
   */
  async sample(sampleMs) {
    if (this.msPerCall < sampleMs) await this.call();
    this.samples.push(await this.lap(sampleMs));
  }

  /**
   * Apart from `timeHere`, since engines optimise a loop in an async function less well.
   * @param {number} times
   */
  repeat(times) {
    const { call } = this;
    for (let done = 0; done < times; done++) this.result = call();
  }

  /** @param {Pace} pace */
  async warmUp({ warmUpMs, sampleMs }) {
    const end = performance.now() + warmUpMs;
    for (let laps = 0; laps < MIN_WARM_UPS || performance.now() < end; laps++) await this.lap(sampleMs);
  }

  /**
   * Whether to sample in this round. A slow call has fewer samples, spread evenly over the rounds.
   * @param {number} round
   * @param {Pace} pace
   */
  isDue(round, { rounds, budgetMs }) {
    const wanted = Math.max(MIN_SAMPLES, budgetMs / this.msPerCall);
    return this.samples.length < ((round + 1) * wanted) / rounds;
  }

  /** @returns {Timing} */
  get timing() {
    const ms = median(this.samples);
    return { ms, spread: (quantile(this.samples, 0.75) - quantile(this.samples, 0.25)) / ms };
  }
}

/**
 * A new order for each round, so that no call always inherits the same neighbour's garbage and cache.
 * @template T
 * @param {T[]} items
 */
const shuffled = (items) =>
  items
    .map((item) => ({ item, key: Math.random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);

let isAllocatorSettled = false;

/**
 * Allocates and drops arrays until the allocator and the collector are as they are in a long run.
 * Otherwise the first workload pays for the process's first touch of its memory, several times over.
 */
async function settleAllocator() {
  for (let count = 0; count < SETTLING.arrays; count++) {
    new Uint8Array(SETTLING.bytes).fill(1);
    if (count % 8 === 0) await nextTask();
  }
  isAllocatorSettled = true;
}

/**
 * The time of each call. One that returns a promise is awaited. Garbage is left to the collector, so
 * allocating and freeing a result are part of the time.
 * @param {Runner[]} runners
 * @param {Pace} pace
 */
export async function timeInterleaved(runners, pace) {
  if (!isAllocatorSettled) await settleAllocator();
  const stopwatches = runners.map((runner) => new Stopwatch(runner));
  for (const stopwatch of stopwatches) await stopwatch.warmUp(pace);
  for (let round = 0; round < pace.rounds; round++) {
    await nextTask();
    for (const stopwatch of shuffled(stopwatches)) {
      if (stopwatch.isDue(round, pace)) await stopwatch.sample(pace.sampleMs);
    }
  }
  return stopwatches.map(({ timing }) => timing);
}
