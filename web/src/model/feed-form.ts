// The controls for a model's inputs.
import { ELEMENT_TYPES } from "../tensors/elements.js";
import { describe } from "../tensors/shape.js";
import { element } from "../ui/dom.js";
import { type Field, selectField, textField } from "../ui/fields.js";
import { nameText } from "../ui/tensor-table.js";
import { type FeedText, feedFieldId, type Selection } from "./protocol.js";

export interface FeedForm {
  readonly element: HTMLElement;
  read(): FeedText[];
  /** Clears the errors of all other controls. */
  showError(field?: string, message?: string): void;
}

type Input = Selection["inputs"][number];

function inputFields(
  { type: declared, suggestion }: Input,
  index: number,
  preset: string,
  onInput: () => void,
) {
  const id = (part: keyof FeedText) => feedFieldId(index, part);
  let isShapeSuggested = true;

  /** The suggested shape is for generated values. Typed ones bring their own. */
  function followValues(): void {
    if (isShapeSuggested) dims.value = values.value.trim() === "" ? suggestion.dims : "";
  }

  const type = selectField({
    id: id("type"),
    label: "Element type",
    choices: declared ? [declared] : ELEMENT_TYPES,
    onInput,
  });
  const dims = textField({
    id: id("dims"),
    label: "Shape",
    placeholder: "as typed",
    onInput() {
      isShapeSuggested = false;
      onInput();
    },
  });
  const values = textField({
    id: id("values"),
    label: "Values",
    placeholder: "generated, or type your own",
    rows: 2,
    onInput() {
      followValues();
      onInput();
    },
  });
  type.element.hidden = declared !== undefined;
  type.value = suggestion.type;
  values.value = preset || suggestion.values;
  followValues();
  return { type, dims, values } satisfies Record<keyof FeedText, Field>;
}

/** `presets` are values to start with, by input name. */
export function feedForm(
  inputs: readonly Input[],
  presets: ReadonlyMap<string, string>,
  onInput: () => void,
): FeedForm {
  const rows = inputs.map((input, index) => {
    const fields = inputFields(input, index, presets.get(input.name) ?? "", onInput);
    const legend = element(
      "legend",
      { class: "tensor-heading" },
      nameText(input.name),
      " ",
      describe(input),
      input.role && ` (the ${input.role})`,
    );
    const controls = Object.values(fields).map((field) => field.element);
    return { ...fields, element: element("fieldset", { class: "group" }, legend, controls) };
  });
  return {
    element: element(
      "div",
      { class: "group" },
      rows.map((row) => row.element),
    ),
    read: () =>
      rows.map(({ type, dims, values }) => ({ type: type.value, dims: dims.value, values: values.value })),
    showError(field, message = "") {
      for (const [index, row] of rows.entries()) {
        for (const part of ["dims", "values"] as const) {
          row[part].showError(field === feedFieldId(index, part) ? message : "");
        }
      }
    },
  };
}
