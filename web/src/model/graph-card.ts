// The graph before and after folding, side by side.
import { plural } from "../tensors/shape.js";
import { card, element, scroller, setChildren, svg } from "../ui/dom.js";
import { checkField } from "../ui/fields.js";
import { type BoxKind, type Drawing, type Drawings, LINE_HEIGHT, type Point } from "./protocol.js";

const LEGEND: Partial<Record<BoxKind, string>> = {
  featured: "Pad or scan",
  plain: "Runs",
  folded: "Folds away",
  foreign: "Cannot run",
};

/** Rounds each bend, by curving between the middles of the segments. */
function edgePath(points: readonly Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0) return `M${x} ${y}`;
    return next ? `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}` : `L${x} ${y}`;
  });
  return steps.join("");
}

function boxShape({
  kind,
  label,
  details,
  tooltip,
  x,
  y,
  width,
  height,
}: Drawing["boxes"][number]): SVGElement {
  const top = y - height / 2;
  const line = (text: string, index: number) =>
    svg("text", { x, y: top + (index + 1) * LINE_HEIGHT + 1, class: index > 0 && "detail" }, text);
  return svg(
    "g",
    { "data-kind": kind },
    svg("title", {}, tooltip),
    svg("rect", { x: x - width / 2, y: top, width, height, rx: kind === "tensor" ? 13 : 6 }),
    [label, ...details].map(line),
  );
}

function picture(id: string, label: string, { width, height, boxes, edges }: Drawing): SVGElement {
  const head = { id: `${id}-head`, markerWidth: 6, markerHeight: 6, refX: 5, refY: 2.5, orient: "auto" };
  const drawn = svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    svg("marker", head, svg("path", { d: "M0 0L5 2.5L0 5Z" })),
    edges.map((points) =>
      svg("path", { class: "edge", d: edgePath(points), "marker-end": `url(#${head.id})` }),
    ),
    boxes.map(boxShape),
  );
  drawn.style.setProperty("--width", `${width}px`);
  return drawn;
}

interface Subject {
  readonly isPart: boolean;
  /** The node to scroll to. */
  readonly pickedName: string | undefined;
}

function createPane(id: string, title: string) {
  const count = element("span");
  const viewport = scroller(title);
  return {
    element: element("div", { id }, element("h3", {}, title, " ", count), viewport),
    show(drawing: Drawing, { isPart, pickedName }: Subject): void {
      const { nodeCount, omitted, boxes } = drawing;
      count.textContent =
        plural(nodeCount, "node") +
        (isPart ? " in this part" : "") +
        (omitted > 0 ? `, the first ${nodeCount - omitted} drawn` : "");
      setChildren(viewport, picture(id, `${title}: a graph of ${count.textContent}`, drawing));
      const featured = boxes.filter(({ kind }) => kind === "featured");
      const focus =
        featured.find(({ tooltip }) => tooltip.split("\n")[0] === pickedName) ?? featured[0] ?? boxes[0];
      const scale = viewport.scrollWidth / drawing.width;
      if (!focus) return;
      viewport.scrollLeft = focus.x * scale - viewport.clientWidth / 2;
      viewport.scrollTop = focus.y * Math.min(scale, 1) - viewport.clientHeight / 2;
    },
  };
}

export function createGraphCard(onScopeChange: () => void) {
  const before = createPane("before", "In the file");
  const after = createPane("after", "After folding");
  const wholeNetwork = checkField({
    id: "whole-network",
    label: "Draw the whole network",
    onInput: onScopeChange,
  });
  const panes = element("div", { class: "panes" }, before.element, after.element);
  const fit = checkField({
    id: "fit",
    label: "Shrink to fit",
    onInput: () => panes.classList.toggle("fitted", fit.value !== ""),
  });
  const keys = Object.entries(LEGEND).map(([kind, text]) =>
    element("li", {}, element("i", { "data-kind": kind }), text),
  );
  return {
    element: card(
      { id: "graphs", title: "Graph", actions: element("ul", { class: "legend" }, keys) },
      panes,
      element("div", { class: "toolbar" }, fit.element, wholeNetwork.element),
    ),
    wholeNetwork,
    show(drawings: Drawings, subject: Subject): void {
      before.show(drawings.before, subject);
      after.show(drawings.after, subject);
    },
  };
}
