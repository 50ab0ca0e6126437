// Plays rounds off the main thread, which can then tell a hang from its progress.
import { parentPort, workerData } from "node:worker_threads";
import { playRound } from "./rounds.mjs";

const { rounds, progress } = workerData;
let accepted = 0;
for (let round = 0; round < rounds; round++) {
  Atomics.store(progress, 0, round);
  if (playRound(round)) accepted++;
}
parentPort.postMessage(accepted);
