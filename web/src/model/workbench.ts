// Everything that is shown for one open model.
import type { NodeInfo } from "scanpad/onnx";
import { messageOf } from "../errors.js";
import { element, setChildren } from "../ui/dom.js";
import type { ModelClient } from "./client.js";
import type { DataFiles } from "./data-files.js";
import type { Example } from "./examples.js";
import { draftsFor } from "./feed-form.js";
import { createGraphCard } from "./graph-card.js";
import { firstChoice, overviewCard } from "./overview-card.js";
import type { Drawings, Overview } from "./protocol.js";
import { rewriteCard } from "./rewrite-card.js";
import { runCards } from "./run-cards.js";

export interface Loaded {
  /** Why the choice cannot run. */
  readonly problem?: string;
  /** The names of the data files that it read. */
  readonly used: readonly string[];
}

export interface Workbench {
  readonly element: HTMLElement;
  /** Loads what is picked, with the data files that there are by now. */
  load(): Promise<Loaded>;
}

interface Subject {
  readonly client: ModelClient;
  readonly overview: Overview;
  readonly data: DataFiles;
  readonly example: Example | undefined;
}

export function createWorkbench({ client, overview, data, example }: Subject): Workbench {
  const drafts = draftsFor(example);
  const graphs = createGraphCard(drawGraphs);
  const runArea = element("div", { class: "run-area" });
  const failure = element("p", { class: "error card", id: "load-error", role: "alert" });
  const frame = element(
    "div",
    { class: "workbench" },
    example && element("p", { id: "about" }, example.about),
    failure,
    overviewCard(overview, pick),
    graphs.element,
    runArea,
    overview.nodes.length > 0 && rewriteCard(client, overview),
  );
  let partDrawings: Drawings | undefined;
  let networkDrawings: Promise<Drawings> | undefined;
  let choice = firstChoice(overview);
  let picked: NodeInfo | undefined;
  let picks = 0;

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

  async function select(nodeIndex: number | undefined) {
    try {
      return { selection: nodeIndex === -1 ? undefined : await client.call("select", nodeIndex, data.files) };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  }

  async function pick(nodeIndex: number | undefined): Promise<Loaded> {
    const turn = ++picks;
    choice = nodeIndex;
    frame.ariaBusy = "true";
    const { selection, problem } = await select(nodeIndex);
    const used = selection?.dataFiles ?? [];
    data.markUsed(used);
    if (turn === picks) {
      partDrawings = selection?.drawings;
      picked = overview.nodes[nodeIndex ?? -1];
      failure.textContent = problem ?? "";
      setChildren(runArea, selection && runCards(client, selection, drafts));
      graphs.wholeNetwork.value = partDrawings ? "" : "1";
      graphs.wholeNetwork.element.hidden = nodeIndex === undefined && partDrawings !== undefined;
      void drawGraphs();
      frame.ariaBusy = "false";
    }
    return { problem, used };
  }

  return { element: frame, load: () => pick(choice) };
}
