// One control for each part of the state.
import { PAD_MODE_NAMES, PAD_MODES } from "../pad-modes.js";
import { ELEMENT_TYPES } from "../tensors/elements.js";
import { tableIn } from "../tensors/text.js";
import { type Child, card, element } from "../ui/dom.js";
import { checkField, type Field, isPaste, segmentedField, selectField, textField } from "../ui/fields.js";
import { tableSetup } from "../ui/table-setup.js";
import { isScan, OPERATIONS } from "./call.js";
import type { FieldName, State } from "./state.js";

export interface Controls {
  /** The controls that are changed most often. It goes right above the tensors. */
  readonly toolbar: HTMLElement;
  readonly panel: HTMLElement;
  show(state: State): void;
}

export interface ControlEvents {
  onChange(change: Partial<State>): void;
  onValues(text: string, isPasted: boolean): void;
}

function createFields({ onChange, onValues }: ControlEvents): Record<FieldName, Field> {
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
      ...about(
        "x",
        "A row to a line, with spaces or commas between values. Or paste from a spreadsheet, JSON, NumPy, pandas or PyTorch.",
      ),
      onInput: (event) => onValues(fields.x.value, isPaste(event)),
      label: "Values",
      rows: 5,
    }),
    dims: textField({ ...about("dims"), label: "Shape", placeholder: "as typed" }),
    dtype: selectField({ ...about("dtype"), label: "Element type", choices: ELEMENT_TYPES }),
    mode: segmentedField({ ...about("mode"), choices: PAD_MODE_NAMES }),
    pads: textField(
      about("pads", "One number, or [before, after] for each axis, as in [[0, 1], [2, 2]]. Negative crops."),
    ),
    axes: textField({ ...about("axes"), placeholder: "all" }),
    value: textField({ ...about("value"), placeholder: "0" }),
    axis: textField(about("axis", "One axis, or several to scan in turn.")),
    type: selectField({ ...about("type"), choices: [["", "same as x"], ...widerTypes] }),
    initial: textField({ ...about("initial"), placeholder: "none" }),
    offsets: textField({
      ...about("offsets", "Where each group starts, and then the axis's length."),
      placeholder: "one group",
    }),
    exclusive: checkField(about("exclusive")),
    reverse: checkField(about("reverse")),
    includeInitial: checkField(about("includeInitial")),
    flatten: checkField(about("flatten", "Scan all cells as one row.")),
    sequential: checkField(about("sequential", "Add floats strictly in order.")),
    skipNaN: checkField(about("skipNaN", "Pass over gaps.")),
    align: segmentedField({ ...about("align"), choices: ["start", ["end", "end (left padding)"]] }),
    length: textField({ ...about("length"), placeholder: "longest" }),
    multipleOf: textField({ ...about("multipleOf"), label: "or a multiple of" }),
    maxLength: textField({ ...about("maxLength"), placeholder: "none" }),
    truncate: selectField({ ...about("truncate"), choices: ["end", "start"] }),
    mask: selectField({ ...about("mask"), choices: [["", "none"], ...ELEMENT_TYPES] }),
  };
  return fields;
}

export function createControls(events: ControlEvents): Controls {
  const fields = createFields(events);
  const table = tableSetup("table", events.onChange);
  const names = Object.keys(fields) as FieldName[];
  const all = (...some: FieldName[]) => some.map((name) => fields[name].element);
  const pair = (...children: Child[]) => element("div", { class: "pair" }, children);
  const group = (...children: Child[]) => element("div", { class: "group" }, children);
  const optional = (name: FieldName) => element("fieldset", {}, all(name));

  const rule = element("p", { class: "hint", id: "rule" });
  const [value, axis, length, dims] = [
    optional("value"),
    optional("axis"),
    optional("length"),
    optional("dims"),
  ];
  /** For each kind of operation, its controls in the toolbar and in the panel. */
  const parts = {
    pad: [group(all("mode"), rule), group(all("pads", "axes"))],
    padSequences: [
      group(all("align")),
      group(pair(length, all("multipleOf")), pair(all("maxLength", "truncate")), all("mask")),
    ],
    scan: [
      group(all("exclusive", "reverse", "includeInitial")),
      group(axis, pair(all("type", "initial")), all("offsets", "skipNaN", "flatten", "sequential")),
    ],
  };
  const [bars, options] = [0, 1].map((place) => Object.values(parts).map((both) => both[place]));

  return {
    toolbar: element("div", { class: "toolbar" }, all("op"), bars),
    panel: element(
      "div",
      { class: "panel" },
      card({ id: "tensor", title: "Input" }, all("x"), table.element, pair(dims, all("dtype"))),
      card({ id: "options", title: "Options" }, options, value),
    ),
    show(state) {
      const kind = isScan(state.op) ? "scan" : state.op;
      for (const name of names) fields[name].value = state[name];
      table.show(tableIn(state.x, state, kind === "padSequences"), state);
      for (const [name, both] of Object.entries(parts)) for (const part of both) part.hidden = name !== kind;
      const mode = PAD_MODE_NAMES.find((name) => name === state.mode);
      rule.textContent = mode ? `${PAD_MODES[mode].rule}\n${PAD_MODES[mode].alias}` : "";
      value.hidden = kind === "scan";
      value.disabled = kind === "pad" && state.mode !== "constant";
      axis.disabled = state.flatten !== "";
      length.disabled = state.multipleOf.trim() !== "";
      dims.disabled = kind === "padSequences";
    },
  };
}
