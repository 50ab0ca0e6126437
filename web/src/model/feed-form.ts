// The controls for a model's inputs.
import { ELEMENT_TYPES } from "../tensors/elements.js";
import { describe } from "../tensors/shape.js";
import { formatAfter, NO_FORMAT } from "../tensors/table.js";
import { keepsShape, tableIn } from "../tensors/text.js";
import { element } from "../ui/dom.js";
import { isPaste, selectField, textField } from "../ui/fields.js";
import { tableSetup } from "../ui/table-setup.js";
import { nameText } from "../ui/tensor-table.js";
import type { Example } from "./examples.js";
import { type FeedText, feedFieldId, type Input, type Selection, type Shapes } from "./protocol.js";
import { shapeFields } from "./shape-fields.js";

/** What the visitor has typed, by tensor name. It is kept when picking another node replaces the form. */
export interface Drafts {
  readonly feeds: Map<string, Partial<FeedText>>;
  readonly shapes: Map<string, string>;
}

export function draftsFor(example: Example | undefined): Drafts {
  return {
    feeds: new Map(Object.entries(example?.values ?? {}).map(([name, values]) => [name, { values }])),
    shapes: new Map(Object.entries(example?.shapes ?? {})),
  };
}

export interface FeedForm {
  readonly element: HTMLElement;
  read(): { feeds: FeedText[]; shapes: Shapes };
  /** Shows in each empty Shape the dims that its input was given. `[]` shows none, for a run that failed. */
  showShapes(texts: readonly string[]): void;
}

function inputRow(input: Input, index: number, { feeds }: Drafts, onInput: () => void) {
  const { name, type: declared, role, suggestion } = input;
  const id = (part: keyof FeedText) => feedFieldId(index, part);
  const read = (): FeedText => ({
    ...NO_FORMAT,
    type: suggestion.type,
    dims: "",
    values: "",
    ...feeds.get(name),
  });

  function edit(change: Partial<FeedText>): void {
    feeds.set(name, { ...feeds.get(name), ...change });
    show();
    onInput();
  }

  function show(): void {
    const text = read();
    [type.value, dims.value, values.value] = [text.type, text.dims, text.values];
    table.show(text.type === "string" ? undefined : tableIn(text.values, text), text);
  }

  const type = selectField({
    id: id("type"),
    label: "Element type",
    choices: declared ? [declared] : ELEMENT_TYPES,
    onInput: () => edit({ type: type.value }),
  });
  const dims = textField({
    id: id("dims"),
    label: "Shape",
    onInput: () => edit({ dims: dims.value }),
  });
  const values = textField({
    id: id("values"),
    label: "Values",
    placeholder: role ? "automatic, or type your own" : "generated, or type your own",
    hint: suggestion.type === "string" ? 'Put "quotes" around a string with a space or a comma.' : undefined,
    rows: 2,
    onInput(event) {
      const [before, text, isPasted] = [read(), values.value, isPaste(event)];
      const shape = !isPasted || keepsShape(before.dims, text) ? before.dims : "";
      edit({ ...formatAfter(before, before.values, text, isPasted), values: text, dims: shape });
    },
  });
  const table = tableSetup(`feed-${index}-table`, edit);
  type.element.hidden = declared !== undefined;
  show();

  const about = [nameText(name), " ", describe(input), role && ` (the ${role})`];
  const legend = element("legend", { class: "tensor-heading" }, about);
  return {
    element: element(
      "fieldset",
      { class: "group" },
      legend,
      type.element,
      dims.element,
      values.element,
      table.element,
    ),
    read,
    showShape(given?: string): void {
      dims.element
        .querySelector("input")
        ?.setAttribute("placeholder", given ? `automatic: ${given}` : "automatic");
    },
  };
}

export function feedForm(
  { inputs, networkInputs }: Selection,
  drafts: Drafts,
  onInput: () => void,
): FeedForm {
  const rows = inputs.map((input, index) => inputRow(input, index, drafts, onInput));
  const shapes = shapeFields("network", drafts.shapes, onInput);
  for (const input of networkInputs) {
    if (!drafts.shapes.has(input.name)) drafts.shapes.set(input.name, input.suggestion.join(", "));
    shapes.add(input);
  }
  const network =
    networkInputs.length > 0 &&
    element(
      "div",
      { class: "group", id: "network-shapes" },
      element("p", { class: "hint" }, "This node's operands follow from what the whole network is given."),
      shapes.element,
    );
  return {
    element: element(
      "div",
      { class: "group" },
      network,
      rows.map((row) => row.element),
    ),
    read: () => ({ feeds: rows.map((row) => row.read()), shapes: shapes.read() }),
    showShapes(texts) {
      for (const [index, row] of rows.entries()) row.showShape(texts[index]);
    },
  };
}
