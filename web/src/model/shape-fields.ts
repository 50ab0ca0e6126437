// A Shape field for each of a model's inputs.
import type { ValueInfo } from "scanpad/onnx";
import { inField } from "../errors.js";
import { readDims } from "../tensors/text.js";
import { element } from "../ui/dom.js";
import { type Field, textField } from "../ui/fields.js";
import type { Shapes } from "./protocol.js";

/** `texts` has what is typed by input name, and is kept up to date. */
export function shapeFields(prefix: string, texts: Map<string, string>, onInput: () => void) {
  const frame = element("div", { class: "shapes" });
  const rows: { id: string; name: string; field: Field }[] = [];
  return {
    element: frame,
    /** Does nothing for a tensor that has a field already. */
    add({ name, dims }: ValueInfo): void {
      if (rows.some((row) => row.name === name)) return;
      const id = `${prefix}-shape-${rows.length}`;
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
      rows.push({ id, name, field });
      frame.append(field.element);
    },
    /** Leaves out the empty ones. Throws a FieldError. */
    read(): Shapes {
      const filled = rows.filter(({ field }) => field.value.trim() !== "");
      return Object.fromEntries(
        filled.map(({ id, name, field }) => [name, inField(id, () => readDims(field.value))]),
      );
    },
  };
}
