import { button, element } from "../ui/dom.js";
import { segmentedField } from "../ui/fields.js";
import { type View, viewFrame } from "../ui/view.js";
import type { Measurement, Memory, Operation, Report, Request } from "./protocol.js";
import { createResults } from "./results.js";
import { verdictOn } from "./verdict.js";

const TEXT = {
  id: "speed",
  title: "How fast is it here?",
  lead: "scanpad, a plain JavaScript loop and a plain copy, timed in a Worker in this browser. Nothing is prerecorded.",
};

const OPERATIONS: Record<Operation, string> = {
  cumsum: "A running sum of one long row",
  pad: "A reflected border of 2 around a square",
};

const MEMORIES: Record<Memory, string> = {
  reused: "into an array that is used again",
  fresh: "into a new array for each call, where allocating can cost more than the work",
  resident: "with scanpad's input and result kept in wasm memory",
};

export function createView(): View {
  let worker: Worker | undefined;
  const choose = (id: string, label: string, choices: object) =>
    segmentedField({ id, label, choices: Object.keys(choices), onInput: start });
  const operation = choose("operation", "Operation", OPERATIONS);
  const memory = choose("memory", "Arrays", MEMORIES);
  const toggle = button("", () => (worker ? finish("Stopped.") : start()), {
    id: "measure",
    class: "button primary",
  });
  const progress = element("progress", { max: 1, "aria-label": "Progress of the measurement" });
  const status = element("p", { class: "hint", id: "speed-status", role: "status" });
  const verdict = element("p", { id: "verdict", role: "status" });
  const results = createResults();

  function finish(message: string, answer = "There is no answer until every size has been timed."): void {
    worker?.terminate();
    worker = undefined;
    toggle.textContent = "Measure again";
    status.textContent = message;
    verdict.className = "";
    verdict.textContent = answer;
  }

  function start(): void {
    const request: Request = { operation: operation.value as Operation, memory: memory.value as Memory };
    const subject = `${OPERATIONS[request.operation]}, ${MEMORIES[request.memory]}.`;
    const measurements: Measurement[] = [];
    worker?.terminate();
    // A new worker has a new wasm memory, and code that no earlier workload has tuned.
    const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker = started;
    started.addEventListener("error", () => finish("The measurement could not start."));
    started.addEventListener("message", ({ data: report }: MessageEvent<Report>) => {
      if (worker !== started) return;
      if (report.kind === "progress") progress.value = report.fraction;
      if (report.kind === "done") finish(`Done. ${subject}`, verdictOn(measurements));
      if (report.kind === "failed") finish(`Failed: ${report.message}`);
      if (report.kind !== "measurement") return;
      measurements.push(report.measurement);
      results.show(measurements);
    });
    started.postMessage(request);
    progress.value = 0;
    toggle.textContent = "Stop";
    verdict.className = "loading";
    verdict.textContent = "Timing each size…";
    status.textContent = `Measuring. ${subject}`;
    results.show(measurements);
  }

  start();
  const toolbar = element("div", { class: "toolbar" }, operation.element, memory.element, toggle);
  const setup = element(
    "section",
    { class: "card", "aria-label": "What to measure" },
    toolbar,
    progress,
    verdict,
    status,
  );
  return { element: viewFrame(TEXT, setup, results.element) };
}
