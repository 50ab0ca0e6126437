// One drawing of a graph, under a heading that counts its nodes.
import { plural } from "../tensors/shape.js";
import { element, scroller, setChildren, svg } from "../ui/dom.js";
import { type Drawing, LINE_HEIGHT, type Point } from "./protocol.js";

/** Rounds each bend, by curving between the middles of the segments. */
function edgePath(points: readonly Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0) return `M${x} ${y}`;
    return next ? `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}` : `L${x} ${y}`;
  });
  return steps.join("");
}

function boxShape(box: Drawing["boxes"][number]): SVGElement {
  const { kind, label, details, tooltip, x, y, width, height } = box;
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

export interface Subject {
  readonly isPart?: boolean;
  /** The node to scroll to. */
  readonly pickedName?: string | undefined;
}

export function createPane(id: string, title: string) {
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
