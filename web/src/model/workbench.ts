// Everything that is shown for one open model.
import type { NodeInfo } from "scanpad/onnx";
import { messageOf } from "../errors.js";
import { element, setChildren } from "../ui/dom.js";
import type { ModelClient } from "./client.js";
import type { Example } from "./examples.js";
import { draftsFor } from "./feed-form.js";
import { createGraphCard } from "./graph-card.js";
import { dataFileItems, firstChoice, overviewCard } from "./overview-card.js";
import type { Drawings, Overview } from "./protocol.js";
import { rewriteCard } from "./rewrite-card.js";
import { runCards } from "./run-cards.js";

export interface Workbench {
  readonly element: HTMLElement;
  /** Whether the model refers to a data file of this file's name. */
  readonly names: (file: File) => boolean;
  /** Adds or replaces data files, and loads the picked part again. Gives the reason if that cannot run. */
  load(files: readonly File[]): Promise<string | undefined>;
}

export function createWorkbench(client: ModelClient, overview: Overview, example?: Example): Workbench {
  const data = new Map<string, File>();
  const dataList = element("ul", { class: "hint", id: "data-files" });
  const drafts = draftsFor(example);
  const graphs = createGraphCard(drawGraphs);
  const runArea = element("div", { class: "run-area" });
  const failure = element("p", { class: "error card", id: "load-error", role: "alert" });
  const rewriting = rewriteCard(client, overview, data);
  const frame = element(
    "div",
    { class: "workbench" },
    example && element("p", { id: "about" }, example.about),
    failure,
    overviewCard(overview, dataList, pick),
    graphs.element,
    runArea,
    rewriting.element,
  );
  let partDrawings: Drawings | undefined;
  let networkDrawings: Promise<Drawings> | undefined;
  let choice = firstChoice(overview);
  let picked: NodeInfo | undefined;
  let picks = 0;

  /** Draws the loaded part, or the whole network if the visitor asks for it or no part is loaded. */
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
      failure.append(`\nThe graph could not be drawn: ${messageOf(error)}`);
    }
    graphs.element.ariaBusy = "false";
  }

  async function select(nodeIndex: number | undefined) {
    try {
      return {
        selection: nodeIndex === -1 ? undefined : await client.call("select", nodeIndex, [...data.values()]),
      };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  }

  async function pick(nodeIndex: number | undefined): Promise<string | undefined> {
    const turn = ++picks;
    choice = nodeIndex;
    frame.ariaBusy = "true";
    const { selection, problem } = await select(nodeIndex);
    if (turn === picks) {
      partDrawings = selection?.drawings;
      picked = overview.nodes[nodeIndex ?? -1];
      setChildren(dataList, dataFileItems(overview, data, selection?.dataFiles ?? []));
      failure.textContent = problem ?? "";
      setChildren(runArea, selection && runCards(client, selection, drafts));
      graphs.wholeNetwork.value = partDrawings ? "" : "1";
      graphs.wholeNetwork.element.hidden = nodeIndex === undefined && partDrawings !== undefined;
      void drawGraphs();
      frame.ariaBusy = "false";
    }
    return problem;
  }

  return {
    element: frame,
    names: ({ name }) => overview.dataFiles.includes(name),
    load(files) {
      for (const file of files) data.set(file.name, file);
      rewriting.refresh();
      return pick(choice);
    },
  };
}
