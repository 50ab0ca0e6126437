// Everything that is shown for one open model.
import type { NodeInfo } from "scanpad/onnx";
import { FieldError, messageOf } from "../errors.js";
import { element, setChildren } from "../ui/dom.js";
import type { ModelClient } from "./client.js";
import { createGraphCard } from "./graph-card.js";
import { firstChoice, overviewCard } from "./overview-card.js";
import { type Drawings, FILES_FIELD, type Overview } from "./protocol.js";
import { runCards } from "./run-cards.js";

export function workbench(
  client: ModelClient,
  overview: Overview,
  presets: ReadonlyMap<string, string>,
): HTMLElement {
  const graphs = createGraphCard(drawGraphs);
  const runArea = element("div", { class: "run-area" });
  const failure = element("p", { class: "error card", role: "alert" });
  const frame = element(
    "div",
    { class: "workbench" },
    failure,
    overviewCard(overview, pick),
    graphs.element,
    runArea,
  );
  let partDrawings: Drawings | undefined;
  let networkDrawings: Promise<Drawings> | undefined;
  let picked: NodeInfo | undefined;
  let picks = 0;

  function showFailure(error: unknown): void {
    failure.id = error instanceof FieldError && error.field === FILES_FIELD ? "missing-data" : "load-error";
    failure.textContent = messageOf(error);
    setChildren(runArea);
  }

  /** With no part loaded, the network is all there is to draw. */
  async function drawGraphs(): Promise<void> {
    const wanted = () => (graphs.wholeNetwork.value ? undefined : partDrawings);
    graphs.element.ariaBusy = "true";
    try {
      if (!wanted()) networkDrawings ??= client.call("drawNetwork");
      const network = await networkDrawings;
      const drawings = wanted() ?? network;
      const isPart = picked !== undefined && drawings === partDrawings;
      if (drawings) graphs.show(drawings, { isPart, pickedName: picked?.name });
    } catch (error) {
      networkDrawings = undefined;
      graphs.wholeNetwork.showError(`The graph could not be drawn: ${messageOf(error)}`);
    }
    graphs.element.ariaBusy = "false";
  }

  async function pick(nodeIndex: number | undefined): Promise<void> {
    const turn = ++picks;
    frame.ariaBusy = "true";
    try {
      const selection = nodeIndex === -1 ? undefined : await client.call("select", nodeIndex);
      if (turn !== picks) return;
      partDrawings = selection?.drawings;
      failure.textContent = "";
      setChildren(runArea, selection && runCards(client, selection, presets));
    } catch (error) {
      if (turn !== picks) return;
      partDrawings = undefined;
      showFailure(error);
    }
    picked = overview.nodes[nodeIndex ?? -1];
    graphs.wholeNetwork.value = partDrawings ? "" : "1";
    graphs.wholeNetwork.element.hidden = nodeIndex === undefined && partDrawings !== undefined;
    await drawGraphs();
    if (turn === picks) frame.ariaBusy = "false";
  }

  void pick(firstChoice(overview));
  return frame;
}
