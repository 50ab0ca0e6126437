// The graph before and after folding, side by side.
import { card, element } from "../ui/dom.js";
import { checkField } from "../ui/fields.js";
import { createPane, type Subject } from "./graph-pane.js";
import type { BoxKind, Drawings } from "./protocol.js";

const LEGEND: Partial<Record<BoxKind, string>> = {
  featured: "Pad or scan",
  plain: "Runs",
  folded: "Folds away",
  unsupported: "Cannot run",
};

export function createGraphCard(onInput: () => void) {
  const before = createPane("before", "In the file");
  const after = createPane("after", "After folding");
  const wholeNetwork = checkField({ id: "whole-network", label: "Draw the whole network", onInput });
  const panes = element("div", { class: "panes" }, before.element, after.element);
  const keys = Object.entries(LEGEND).map(([kind, text]) =>
    element("li", {}, element("i", { "data-kind": kind }), text),
  );
  return {
    element: card(
      { id: "graphs", title: "Graph", actions: element("ul", { class: "legend" }, keys) },
      panes,
      wholeNetwork.element,
    ),
    wholeNetwork,
    show(drawings: Drawings, subject: Subject): void {
      before.show(drawings.before, subject);
      after.show(drawings.after, subject);
    },
  };
}
