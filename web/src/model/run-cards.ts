// The Inputs and Result cards of a loaded part. Each edit runs the part again.
import { coalesce } from "../ui/coalesce.js";
import { card, element, setChildren } from "../ui/dom.js";
import { showError } from "../ui/fields.js";
import type { ModelClient } from "./client.js";
import { type Drafts, feedForm } from "./feed-form.js";
import type { Preview, Selection, Side } from "./protocol.js";
import { tensorBrowser } from "./tensor-browser.js";

export function runCards(client: ModelClient, selection: Selection, drafts: Drafts): HTMLElement[] {
  const time = element("p", { class: "hint", id: "run-time" });
  const error = element("p", { class: "error", id: "run-error", role: "alert" });
  const caveats = element("p", { class: "notice", id: "caveats" });
  const tensors = element("div", { class: "sides" });
  const result = card({ id: "outcome", title: "Result", actions: time }, error, caveats, tensors);
  const run = coalesce(result, runOnce);
  const form = feedForm(selection, drafts, run);

  function column(id: string, side: Side, previews: readonly Preview[]): HTMLElement {
    const browsers = previews.map((preview, index) => tensorBrowser(client, { side, index }, preview));
    return element("div", { id, class: "group" }, browsers);
  }

  async function runOnce(): Promise<void> {
    try {
      const { feeds, shapes } = form.read();
      const outcome = await client.call("run", feeds, shapes);
      const arrow = element("div", { class: "arrow", "aria-hidden": "true" }, "run");
      setChildren(
        tensors,
        column("fed", "inputs", outcome.inputs),
        arrow,
        column("outputs", "outputs", outcome.outputs),
      );
      time.textContent = outcome.milliseconds < 1 ? "Under 1 ms" : `${Math.round(outcome.milliseconds)} ms`;
      caveats.textContent = outcome.caveats.join("\n");
      form.showShapes(outcome.shapes);
      showError(form.element, error);
    } catch (failure) {
      form.showShapes([]);
      showError(form.element, error, failure);
      for (const part of [tensors, caveats]) part.replaceChildren();
      time.textContent = "None until the error is corrected";
    }
  }

  void run();
  const noInputs = selection.inputs.length === 0 && element("p", { class: "hint" }, "It needs none.");
  return [card({ id: "feeds", title: "Inputs" }, form.element, noInputs), result];
}
