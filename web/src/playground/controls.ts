// One control for each part of the state.
import { PAD_MODE_NAMES } from "../pad-modes.js";
import { ELEMENT_TYPES } from "../tensors/elements.js";
import { type Child, card, element } from "../ui/dom.js";
import { checkField, type Field, segmentedField, selectField, textField } from "../ui/fields.js";
import { type AxisPads, OPERATIONS } from "./call.js";
import { createPadSteppers } from "./pad-steppers.js";
import { FIELD_NAMES, type FieldName, type State } from "./state.js";

export interface Controls {
  /** What is changed most often, to stand right above the tensors. */
  readonly toolbar: HTMLElement;
  readonly panel: HTMLElement;
  show(state: State): void;
  showPads(pads: readonly AxisPads[]): void;
  /** Clears the errors of all other controls. */
  showError(field?: string, message?: string): void;
}

function createFields(onChange: (change: Partial<State>) => void): Record<FieldName, Field> {
  const about = (id: FieldName, hint?: string) => ({
    id,
    label: id as string,
    hint,
    onInput: () => onChange({ [id]: fields[id].value }),
  });
  const widerTypes = ELEMENT_TYPES.filter((type) => type !== "bool");
  const fields: Record<FieldName, Field> = {
    op: segmentedField({ ...about("op"), label: "Operation", choices: OPERATIONS }),
    x: textField({
      ...about("x", "Commas, spaces or tabs, a row to a line. Or nested JSON."),
      label: "Values",
      rows: 5,
    }),
    dims: textField({ ...about("dims"), label: "Shape", placeholder: "as typed" }),
    dtype: selectField({ ...about("dtype"), label: "Element type", choices: ELEMENT_TYPES }),
    mode: segmentedField({ ...about("mode"), choices: PAD_MODE_NAMES }),
    pads: textField(about("pads", "One number, or [before, after] for each axis. Negative crops.")),
    axes: textField({ ...about("axes"), placeholder: "all" }),
    value: textField({ ...about("value"), placeholder: "0" }),
    axis: textField(about("axis", "One axis, or several to scan in turn.")),
    type: selectField({ ...about("type"), choices: [["", "same as x"], ...widerTypes] }),
    initial: textField({ ...about("initial"), placeholder: "none" }),
    exclusive: checkField(about("exclusive")),
    reverse: checkField(about("reverse")),
    includeInitial: checkField(about("includeInitial")),
    flatten: checkField(about("flatten", "Scan all cells as one row.")),
    sequential: checkField(about("sequential", "Add floats strictly in order.")),
    out: checkField(about("out", "Write into an existing array.")),
  };
  return fields;
}

export function createControls(onChange: (change: Partial<State>) => void): Controls {
  const fields = createFields(onChange);
  const steppers = createPadSteppers((pads) => onChange({ pads }));
  const all = (...names: FieldName[]) => names.map((name) => fields[name].element);
  const pair = (...children: Child[]) => element("div", { class: "pair" }, children);
  const group = (...children: Child[]) => element("div", { class: "group" }, children);
  const optional = (name: FieldName) => element("fieldset", {}, all(name));

  const value = optional("value");
  const axis = optional("axis");
  const padBar = group(all("mode"));
  const scanBar = group(all("exclusive", "reverse", "includeInitial"));
  const padOptions = group(all("pads"), steppers.element, pair(all("axes"), value));
  const scanOptions = group(axis, pair(all("type", "initial")), all("flatten", "sequential"));

  return {
    toolbar: element("div", { class: "toolbar" }, all("op"), padBar, scanBar),
    panel: element(
      "div",
      { class: "panel" },
      card({ id: "options", title: "Options" }, padOptions, scanOptions, all("out")),
      card({ id: "tensor", title: "Input" }, all("x"), pair(all("dims", "dtype"))),
    ),
    show(state) {
      for (const name of FIELD_NAMES) fields[name].value = state[name];
      for (const part of [padBar, padOptions]) part.hidden = state.op !== "pad";
      for (const part of [scanBar, scanOptions]) part.hidden = state.op === "pad";
      value.disabled = state.mode !== "constant";
      axis.disabled = state.flatten !== "";
    },
    showPads: steppers.show,
    showError(field, message = "") {
      for (const name of FIELD_NAMES) fields[name].showError(name === field ? message : "");
    },
  };
}
