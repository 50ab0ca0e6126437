// Rewrites the model's Pads and scans for a back end that lacks some of them.
import { inWords, plural } from "../tensors/shape.js";
import { coalesce } from "../ui/coalesce.js";
import { button, type Child, card, element, scroller, setChildren } from "../ui/dom.js";
import { checkField, segmentedField, showError } from "../ui/fields.js";
import { download } from "../ui/files.js";
import { nameText } from "../ui/tensor-table.js";
import type { ModelClient } from "./client.js";
import { nameOf, type Overview, type RewriteOptions, type Rewritten } from "./protocol.js";
import { shapeFields } from "./shape-fields.js";

type Target = NonNullable<RewriteOptions["target"]>;
type Lacking = NonNullable<RewriteOptions["without"]>[number];

const TARGETS: Record<Target, string> = {
  webgpu: "WebGPU",
  opencv: "OpenCV",
  tensorrt: "TensorRT",
  coreml: "CoreML",
};

const LACKING: Record<Lacking, string> = {
  reflect: "reflect mode",
  edge: "edge mode",
  wrap: "wrap mode",
  crop: "negative pads",
  axes: "Pad's axes",
  Pad: "every Pad",
  exclusive: "exclusive scans",
  reverse: "reverse scans",
  CumSum: "every CumSum",
  CumProd: "every CumProd",
};

const MAX_LISTED = 200;

function nodeList(id: string, title: string, nodes: Rewritten["changes"]): HTMLElement {
  const items = nodes
    .slice(0, MAX_LISTED)
    .map(({ name, opType, description }) => element("li", {}, nameText(name || opType), ": ", description));
  if (nodes.length > MAX_LISTED) items.push(element("li", {}, `And ${nodes.length - MAX_LISTED} more.`));
  const list = nodes.length > 0 && scroller(title, element("ul", {}, items));
  return element(
    "div",
    { id, class: "nodes" },
    element("h3", {}, `${title}: ${plural(nodes.length, "node")}`),
    list,
  );
}

function report({ changes, remaining, notes, locations }: Rewritten, data: ReadonlyMap<string, File>): Child {
  const downloads = locations
    .flatMap((location) => data.get(nameOf(location)) ?? [])
    .map((file) => button(`Download ${file.name}`, () => download(file), { class: "button small" }));
  const needs = locations.length > 0 && [`The new model needs ${inWords(locations)} beside it.`, downloads];
  return [
    element("p", { class: "notice", id: "rewrite-notes" }, notes.length > 0 && notes.join("\n")),
    element("p", { class: "notice chips", id: "needs-data" }, needs),
    nodeList("changes", "Changed", changes),
    nodeList("remaining", "Still computed at run time", remaining),
  ];
}

export function rewriteCard(
  client: ModelClient,
  { openInputs }: Overview,
  data: ReadonlyMap<string, File>,
): HTMLElement {
  let file: File | undefined;
  const outcome = element("div", { class: "group" });
  const error = element("p", { class: "error", id: "rewrite-error", role: "alert" });
  const start = button("Rewrite", () => rewrite(), { id: "start-rewrite" });
  const save = button("Download the model", () => file && download(file), {
    id: "download",
    class: "button primary",
    disabled: true,
  });
  const frame = card({
    id: "rewrite",
    title: "Rewrite it for another back end",
    actions: element("div", { class: "chips" }, start, save),
  });
  const rewrite = coalesce(frame, rewriteOnce);
  const target = segmentedField({
    id: "target",
    label: "Back end",
    hint: "The rules for TensorRT and CoreML come from reading their source, and not from running them.",
    choices: [["", "Any"], ...Object.entries(TARGETS)],
    onInput: rewrite,
  });
  const ticks = (Object.keys(LACKING) as Lacking[]).map((name) => ({
    name,
    field: checkField({ id: `without-${name}`, label: LACKING[name], onInput: rewrite }),
  }));
  const shapes = shapeFields("rewrite", new Map(), rewrite);
  for (const input of openInputs) shapes.add(input);

  async function rewriteOnce(): Promise<void> {
    save.disabled = true;
    try {
      const without = ticks.filter(({ field }) => field.value).map(({ name }) => name);
      const options = {
        target: (target.value as Target | "") || undefined,
        without,
        inputDims: shapes.read(),
      };
      const result = await client.call("rewrite", options, [...data.values()]);
      file = result.file;
      save.disabled = false;
      setChildren(outcome, report(result, data));
      for (const name of result.remaining.flatMap(({ inputs }) => inputs)) shapes.add({ name });
      showError(shapes.element, error);
    } catch (failure) {
      showError(shapes.element, error, failure);
      outcome.replaceChildren();
    }
  }

  const lead =
    "Operands that are known become constants, and what the back end lacks is replaced by simpler operators. " +
    "A shape that you give is fixed in the new model, and some replacements need one. " +
    "Only Pads, scans and flips are looked at, so the back end may still fail at another operator.";
  const legend = element("b", { id: "lacking" }, "Also replace");
  const boxes = ticks.map(({ field }) => field.element);
  frame.append(
    element("p", { class: "hint" }, lead),
    target.element,
    element("div", { class: "ticks", role: "group", "aria-labelledby": legend.id }, legend, boxes),
    shapes.element,
    error,
    outcome,
  );
  return frame;
}
