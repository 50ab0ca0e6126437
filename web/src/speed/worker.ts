// Measures off the page's thread, and reports as it goes.
import { messageOf } from "../errors.js";
import { CONTENDERS, type Contender, type Report, type Request, SIZES } from "./protocol.js";
import { median, timePerCall } from "./timing.js";
import { createWorkload, type Workload } from "./workloads.js";

const ROUNDS = 5;
const BATCH_MS = 15;
/** Long enough for the engine to have optimised a contender before its first size is timed. */
const WARM_UP_MS = 250;

const report = (message: Report) => postMessage(message);

function checkAgreement({ run }: Workload, size: number): void {
  const [got, want] = [run.scanpad(), run.loop()];
  if (got.length !== want.length || got.some((value, index) => value !== want[index])) {
    throw new Error(`scanpad and the plain loop disagree on ${size} elements.`);
  }
}

/** The contenders take turns, so that a busy moment does not fall on one alone. */
function measureSize(request: Request, size: number, index: number): void {
  const workload = createWorkload(request, size);
  checkAgreement(workload, size);
  for (const name of CONTENDERS) timePerCall(workload.run[name], index === 0 ? WARM_UP_MS : BATCH_MS);
  const samples: Record<Contender, number[]> = { scanpad: [], loop: [], copy: [] };
  for (let round = 1; round <= ROUNDS; round++) {
    for (const name of CONTENDERS) samples[name].push(timePerCall(workload.run[name], BATCH_MS));
    report({ kind: "progress", fraction: (index + round / ROUNDS) / SIZES.length });
  }
  workload.dispose();
  const milliseconds = {
    scanpad: median(samples.scanpad),
    loop: median(samples.loop),
    copy: median(samples.copy),
  };
  const ratios = samples.scanpad.map((time, round) => (samples.loop[round] ?? time) / time);
  report({ kind: "measurement", measurement: { size, milliseconds, ratios } });
}

addEventListener("message", ({ data: request }: MessageEvent<Request>) => {
  try {
    for (const [index, size] of SIZES.entries()) measureSize(request, size, index);
    report({ kind: "done" });
  } catch (error) {
    report({ kind: "failed", message: messageOf(error) });
  }
});
