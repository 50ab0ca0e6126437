// Rewrites the model's Pads and scans for a back end that lacks some of them.
import { FieldError, messageOf } from "../errors.js";
import { inWords } from "../tensors/shape.js";
import { coalesce } from "../ui/coalesce.js";
import { button, type Child, card, element, scroller, setChildren } from "../ui/dom.js";
import { checkField } from "../ui/fields.js";
import { download } from "../ui/files.js";
import { nameText } from "../ui/tensor-table.js";
import type { ModelClient } from "./client.js";
import type { Lacking, Overview, Rewritten } from "./protocol.js";
import { shapeFields } from "./shape-fields.js";

const LACKING: Record<Lacking, string> = {
  reflect: "reflect mode",
  edge: "edge mode",
  wrap: "wrap mode",
  crop: "negative pads",
  axes: "Pad's axes",
  Pad: "Pad at all",
  exclusive: "exclusive scans",
  reverse: "reverse scans",
  CumSum: "CumSum at all",
  CumProd: "CumProd at all",
};

const MAX_LISTED = 200;

function changeList(changes: Rewritten["changes"]): HTMLElement {
  const items = changes
    .slice(0, MAX_LISTED)
    .map(({ name, opType, description }) => element("li", {}, nameText(name || opType), " ", description));
  if (changes.length > MAX_LISTED) items.push(element("li", {}, `And ${changes.length - MAX_LISTED} more.`));
  return element("ul", {}, items.length > 0 ? items : element("li", {}, "Nothing needed to change."));
}

/** Names the data files that the new model needs, and offers those that the page has. */
function dataNotice({ dataFiles }: Rewritten, data: ReadonlyMap<string, File>): Child {
  const files = dataFiles.flatMap((name) => data.get(name) ?? []);
  return (
    dataFiles.length > 0 && [
      element("span", {}, `The new model needs ${inWords(dataFiles)}, just as the old one does.`),
      files.map((file) => button(`Download ${file.name}`, () => download(file), { class: "button small" })),
    ]
  );
}

export function rewriteCard(
  client: ModelClient,
  { openInputs }: Overview,
  data: ReadonlyMap<string, File>,
): HTMLElement {
  let file: File | undefined;
  const changes = scroller("What was changed");
  changes.id = "changes";
  const needs = element("p", { class: "notice chips", id: "needs-data" });
  const outcome = element("div", { class: "group", hidden: true }, needs, changes);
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
  const ticks = (Object.keys(LACKING) as Lacking[]).map((name) => ({
    name,
    field: checkField({ id: `without-${name}`, label: LACKING[name], onInput: rewrite }),
  }));
  const shapes = shapeFields("rewrite", openInputs, new Map(), rewrite);

  async function rewriteOnce(): Promise<void> {
    save.disabled = true;
    try {
      const without = ticks.filter(({ field }) => field.value).map(({ name }) => name);
      const result = await client.call("rewrite", without, shapes.read());
      file = result.file;
      [outcome.hidden, save.disabled] = [false, false];
      setChildren(needs, dataNotice(result, data));
      setChildren(changes, changeList(result.changes));
      error.textContent = "";
      shapes.showError();
    } catch (failure) {
      const field = failure instanceof FieldError ? failure.field : undefined;
      shapes.showError(field, messageOf(failure));
      error.textContent = field ? "" : messageOf(failure);
      outcome.hidden = true;
    }
  }

  const lead =
    "Operands that are known become constants, and what you tick is replaced by simpler operators. " +
    "A shape that you give is fixed in the new model, and some replacements need one.";
  const legend = element("b", { id: "lacking" }, "The back end lacks");
  const boxes = ticks.map(({ field }) => field.element);
  frame.append(
    element("p", { class: "hint" }, lead),
    element("div", { class: "ticks", role: "group", "aria-labelledby": legend.id }, legend, boxes),
    element("div", { class: "shapes" }, shapes.elements),
    error,
    outcome,
  );
  return frame;
}
