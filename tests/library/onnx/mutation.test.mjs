// Damaged models, nodes and tensors through the real wasm: each gives a result or a ScanpadError, the
// same both times it is read, and leaks nothing. SCANPAD_SEED and SCANPAD_ROUNDS set another or a longer run.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { SEED } from "../../support/random.mjs";

const rounds = Number(process.env.SCANPAD_ROUNDS ?? 4000);
/** A round takes about a millisecond, so one that lasts this long has hung. */
const PATIENCE_MS = 30_000;

test(`${rounds} damaged inputs from the seed ${SEED}`, async (context) => {
  const progress = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL("mutation/worker.mjs", import.meta.url), {
    workerData: { rounds, progress },
  });
  let seen = -1;
  const watchdog = setInterval(() => {
    const round = Atomics.load(progress, 0);
    if (round === seen) worker.emit("error", new Error(`round ${round} hangs`));
    seen = round;
  }, PATIENCE_MS);
  context.after(() => {
    clearInterval(watchdog);
    return worker.terminate();
  });

  const [accepted] = await once(worker, "message");
  context.diagnostic(`${accepted} of ${rounds} were accepted`);
  assert.ok(
    accepted > rounds / 10 && accepted < rounds * 0.9,
    "the damage reaches both results and refusals",
  );
});
