// What the file holds, and the choice of what to run.
import { formatList, plural } from "../tensors/shape.js";
import { type Child, card, element } from "../ui/dom.js";
import { configLines } from "./config.js";
import type { Overview } from "./protocol.js";

const MAX_LISTED = 500;

function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Keeps a dim such as `height + 2` on one line. */
const unbroken = (dim: number | string) => `${dim}`.replaceAll(" ", "\u00a0");

function nodeText(node: Overview["nodes"][number]): Child {
  const ends = Object.entries({ from: node.inputs[0]?.dims, to: node.outputs[0]?.dims });
  return [
    element("b", {}, node.opType, " ", element("span", {}, node.name)),
    configLines(node).map((line) => element("code", { class: "config" }, line)),
    ends.map(
      ([end, dims]) => dims && element("code", { class: "hint" }, `${end} ${formatList(dims.map(unbroken))}`),
    ),
    node.within &&
      element("span", { class: "hint" }, `Inside ${node.within.map(({ opType }) => opType).join(", ")}`),
  ];
}

/** Says for each data file of the model whether the visitor has given it, and whether the picked part read it. */
export function dataFileItems(
  { dataFiles }: Overview,
  given: ReadonlyMap<string, File>,
  read: readonly string[],
): Child {
  return dataFiles.map((name) => {
    const file = given.get(name);
    const state = file
      ? `${formatBytes(file.size)}, ${read.includes(name) ? "in use" : "not read by this part"}`
      : "not given";
    return element("li", {}, "External data: ", element("b", {}, name), ` (${state})`);
  });
}

/** What is picked at first: undefined for the whole model if it can run, else node 0, or -1 if there is none. */
export function firstChoice({ unsupported, nodes }: Overview): number | undefined {
  return unsupported.length === 0 ? undefined : Math.min(nodes.length - 1, 0);
}

export function overviewCard(
  overview: Overview,
  dataList: HTMLElement,
  onPick: (nodeIndex: number | undefined) => void,
): HTMLElement {
  const { name, byteLength, nodeCount, opsets, unsupported, nodes } = overview;
  const chosen = firstChoice(overview);
  const choice = (index: number | undefined, text: Child) => {
    const radio = element("input", {
      type: "radio",
      name: "part",
      value: index ?? "whole",
      checked: index === chosen,
    });
    radio.addEventListener("change", () => onPick(index));
    return element("label", { class: "choice" }, radio, element("span", {}, text));
  };

  const facts = [
    formatBytes(byteLength),
    plural(nodeCount, "node"),
    `opset ${opsets["ai.onnx"] ?? "not given"}`,
  ];
  const advice = chosen === -1 ? "It has no Pad or scan." : "Pick a node to run instead.";
  const obstacle = `scanpad cannot run this network whole, because it uses ${unsupported.join(", ")}. ${advice}`;
  return card(
    { id: "overview", title: name },
    element("p", { class: "hint", id: "facts" }, facts.join(" · ")),
    overview.dataFiles.length > 0 && dataList,
    unsupported.length > 0 && element("p", { class: "notice", id: "unsupported" }, obstacle),
    element(
      "div",
      { class: "choices", role: "radiogroup", "aria-label": "What to run" },
      unsupported.length === 0 && choice(undefined, element("b", {}, "The whole model")),
      nodes.slice(0, MAX_LISTED).map((node, index) => choice(index, nodeText(node))),
    ),
    nodes.length > MAX_LISTED &&
      element("p", { class: "hint" }, `The first ${MAX_LISTED} of ${nodes.length}.`),
  );
}
