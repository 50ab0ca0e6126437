// Rewrites the model's Pads, scans and flips for a back end that lacks some of them.
import { messageOf } from "../errors.js";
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
  opencv: "OpenCV 4",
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

const SCOPE = "Only Pads, scans and flips are looked at, so the back end may still fail at another operator.";

/** The tensors whose Shape a message asks for, as in `give Shape for "t" (float32 [1, "n"])`. */
function shapesAskedFor(message: string): string[] {
  const lists = message.match(/give Shape for .*/g) ?? [];
  const quoted = [...lists.join().matchAll(/("(?:[^"\\]|\\.)*")( \()?/g)];
  return quoted.flatMap(([, name = "", isTensor]) => (isTensor ? JSON.parse(name) : []));
}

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
  const unchanged = `Nothing was changed, so there is nothing to download. That does not mean that the model will run. ${SCOPE}`;
  return [
    element("p", { class: "notice", id: "rewrite-notes" }, notes.length > 0 && notes.join("\n")),
    changes.length > 0
      ? [
          element("p", { class: "notice chips", id: "needs-data" }, needs),
          nodeList("changes", "Changed", changes),
        ]
      : element("p", { class: "notice", id: "unchanged" }, unchanged),
    changes.length + remaining.length > 0 && nodeList("remaining", "Still computed at run time", remaining),
  ];
}

/** `refresh` is for when `data` has changed. It rewrites again, if the visitor has asked for that before. */
export function rewriteCard(
  client: ModelClient,
  { openInputs }: Overview,
  data: ReadonlyMap<string, File>,
): { element: HTMLElement; refresh(): void } {
  let isStarted = false;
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
    isStarted = true;
    save.disabled = true;
    outcome.inert = true;
    try {
      const without = ticks.filter(({ field }) => field.value).map(({ name }) => name);
      const options = {
        target: (target.value as Target | "") || undefined,
        without,
        inputDims: shapes.read(),
      };
      const result = await client.call("rewrite", options, [...data.values()]);
      file = result.file;
      save.disabled = result.changes.length === 0;
      outcome.inert = false;
      setChildren(outcome, report(result, data));
      const open = [
        ...result.remaining.flatMap(({ inputs }) => inputs),
        ...result.notes.flatMap(shapesAskedFor),
      ];
      for (const name of open) shapes.add({ name });
      showError(shapes.element, error);
    } catch (failure) {
      for (const name of shapesAskedFor(messageOf(failure))) shapes.add({ name });
      showError(shapes.element, error, failure);
      outcome.replaceChildren();
    }
  }

  const lead =
    "Operands that are known become constants, and what the back end lacks is replaced by simpler operators. " +
    "A shape that you give is fixed in the new model, and some replacements need one. " +
    SCOPE;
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
  return { element: frame, refresh: () => isStarted && rewrite() };
}
