// A loaded part's inputs, and its outputs, which follow them as they are typed.
import { FieldError, messageOf } from "../errors.js";
import { formatList } from "../tensors/shape.js";
import { card, element, scroller, setChildren } from "../ui/dom.js";
import { tensorHeading, tensorTable } from "../ui/tensor-table.js";
import type { ModelClient } from "./client.js";
import { feedForm } from "./feed-form.js";
import type { Preview, Selection } from "./protocol.js";

function previewBlock(
  { name, description, dims, cells }: Preview,
  note: string,
  className: string,
): HTMLElement {
  const tds = cells.map((text) => element("td", { class: className }, text));
  return element(
    "div",
    { class: "preview", "data-name": name },
    tensorHeading(name, description),
    scroller(`The values of ${name}`, tensorTable(dims, { name: "", cells: tds })),
    note !== "" && element("p", { class: "hint" }, note),
  );
}

function previews(id: string, list: readonly Preview[], className: string): HTMLElement {
  const note = ({ isPartial, dims }: Preview) => (isPartial ? `Showing its first ${formatList(dims)}.` : "");
  return element(
    "div",
    { id, class: "group" },
    list.map((each) => previewBlock(each, note(each), className)),
  );
}

export function runCards(
  client: ModelClient,
  { inputs }: Selection,
  presets: ReadonlyMap<string, string>,
): HTMLElement[] {
  const form = feedForm(inputs, presets, run);
  const time = element("p", { class: "hint", id: "run-time" });
  const error = element("p", { class: "error", id: "run-error", role: "alert" });
  const tensors = element("div", { class: "sides" });
  const result = card({ id: "outcome", title: "Result", actions: time }, error, tensors);
  let isRunning = false;
  let isOutdated = false;

  async function runOnce(): Promise<void> {
    try {
      const outcome = await client.call("run", form.read());
      const arrow = element("div", { class: "arrow", "aria-hidden": "true" }, "run");
      setChildren(
        tensors,
        previews("fed", outcome.inputs, "kept"),
        arrow,
        previews("outputs", outcome.outputs, "total"),
      );
      time.textContent = outcome.milliseconds < 1 ? "Under 1 ms" : `${Math.round(outcome.milliseconds)} ms`;
      error.textContent = "";
      form.showError();
      tensors.classList.remove("stale");
    } catch (failure) {
      const field = failure instanceof FieldError ? failure.field : undefined;
      form.showError(field, messageOf(failure));
      error.textContent = field ? "" : messageOf(failure);
      tensors.classList.add("stale");
    }
  }

  /** Keystrokes during a run lead to one more, not to a queue of them. */
  async function run(): Promise<void> {
    isOutdated = true;
    if (isRunning) return;
    isRunning = true;
    result.ariaBusy = "true";
    while (isOutdated) {
      isOutdated = false;
      await runOnce();
    }
    isRunning = false;
    result.ariaBusy = "false";
  }

  void run();
  const noInputs = inputs.length === 0 && element("p", { class: "hint" }, "It needs none.");
  return [card({ id: "feeds", title: "Inputs" }, form.element, noInputs), result];
}
