// A Shape field for each of a model's inputs.
import type { ValueInfo } from "scanpad/onnx";
import { inField } from "../errors.js";
import { readDims } from "../tensors/text.js";
import { textField } from "../ui/fields.js";
import type { Shapes } from "./protocol.js";

/** `texts` has what is typed by input name, and is kept up to date. */
export function shapeFields(
  prefix: string,
  inputs: readonly ValueInfo[],
  texts: Map<string, string>,
  onInput: () => void,
) {
  const rows = inputs.map(({ name, dims }, index) => {
    const id = `${prefix}-shape-${index}`;
    const field = textField({
      id,
      label: `Shape of ${name}`,
      placeholder: dims?.join(", "),
      onInput() {
        texts.set(name, field.value);
        onInput();
      },
    });
    field.value = texts.get(name) ?? "";
    return { id, name, field };
  });
  return {
    elements: rows.map(({ field }) => field.element),
    /** Leaves out the empty ones. Throws a FieldError. */
    read(): Shapes {
      const filled = rows.filter(({ field }) => field.value.trim() !== "");
      return Object.fromEntries(
        filled.map(({ id, name, field }) => [name, inField(id, () => readDims(field.value))]),
      );
    },
    showError(wrongId?: string, message = ""): void {
      for (const { id, field } of rows) field.showError(id === wrongId ? message : "");
    },
  };
}
