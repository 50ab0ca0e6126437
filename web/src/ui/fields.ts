// Labelled controls, each with a place for its error beside it.
import { FieldError, messageOf } from "../errors.js";
import { isValue } from "../tensors/words.js";
import { type Child, element } from "./dom.js";

export interface Field {
  readonly element: HTMLElement;
  /** As text. A checkbox is "1" or "". */
  value: string;
}

export interface FieldOptions {
  readonly id: string;
  readonly label: string;
  readonly hint?: string;
  readonly onInput: (event: Event) => void;
}

interface Parts {
  readonly className: string;
  readonly control: HTMLElement;
  readonly content: Child;
  read(): string;
  write(value: string): void;
}

function assemble({ id, hint, onInput }: FieldOptions, parts: Parts): Field {
  const { className, control, content, read, write } = parts;
  const error = element("p", { class: "error", id: `${id}-error`, role: "alert" });
  const note = hint && element("p", { class: "hint", id: `${id}-hint` }, hint);
  control.id = id;
  control.setAttribute("aria-describedby", note ? `${error.id} ${note.id}` : error.id);
  control.addEventListener("input", onInput);
  return {
    element: element("div", { class: `field ${className}` }, content, error, note),
    get value() {
      return read();
    },
    set value(value) {
      // Writing the same text again would move the caret.
      if (value !== read()) write(value);
    },
  };
}

/**
 * Shows `failure` beside the field in `area` that it names, or else in `general`, and clears every other error
 * there. Without a `failure` it clears them all.
 */
export function showError(area: HTMLElement, general: Element | null, failure?: unknown): void {
  const own = failure instanceof FieldError ? area.querySelector(`#${failure.field}-error`) : null;
  for (const slot of new Set([general, ...area.querySelectorAll(".field > .error")])) {
    if (!slot) continue;
    const message = failure && slot === (own ?? general) ? messageOf(failure) : "";
    // Writing the same text again would make a screen reader repeat it.
    if (slot.textContent !== message) slot.textContent = message;
    const control = area.querySelector(`#${slot.id.replace(/-error$/, "")}[aria-describedby]`);
    if (control) control.ariaInvalid = message ? "true" : null;
  }
}

function labelled(
  options: FieldOptions,
  control: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement,
): Field {
  return assemble(options, {
    className: "",
    control,
    content: [element("label", { for: options.id }, options.label), control],
    read: () => control.value,
    write: (value) => {
      control.value = value;
    },
  });
}

/** Whether the field's whole text was just pasted or dropped. A key, one number or a part of the text is an edit. */
export function isPaste(event: Event): boolean {
  if (!(event instanceof InputEvent)) return true;
  const { inputType, data, target } = event;
  const bare = (text: string) => text.replace(/\s/g, "");
  if (data && (isValue(data.trim()) || bare(data) !== bare((target as HTMLTextAreaElement).value)))
    return false;
  return inputType.startsWith("insertFrom") || (inputType === "insertText" && (data?.length ?? 0) > 1);
}

/** With `rows`, a field of several lines. */
export function textField(options: FieldOptions & { placeholder?: string; rows?: number }): Field {
  const { placeholder, rows } = options;
  const plain = { placeholder, spellcheck: "false", autocomplete: "off", autocapitalize: "off" };
  const control = rows
    ? element("textarea", { ...plain, rows })
    : element("input", { ...plain, type: "text" });
  return labelled(options, control);
}

export function colorField(options: FieldOptions): Field {
  return labelled(options, element("input", { type: "color" }));
}

/** A choice is its own label, or a value and a label. */
type Choice = string | readonly [value: string, label: string];

function asPair(choice: Choice): readonly [string, string] {
  return typeof choice === "string" ? [choice, choice] : choice;
}

export function selectField(options: FieldOptions & { choices: readonly Choice[] }): Field {
  const items = options.choices.map(asPair).map(([value, label]) => element("option", { value }, label));
  return labelled(options, element("select", {}, items));
}

export function checkField(options: FieldOptions): Field {
  const control = element("input", { type: "checkbox" });
  return assemble(options, {
    className: "check",
    control,
    content: element("label", {}, control, options.label),
    read: () => (control.checked ? "1" : ""),
    write: (value) => {
      control.checked = value !== "";
    },
  });
}

/** Radio buttons drawn as one bar. The first starts checked. */
export function segmentedField(options: FieldOptions & { choices: readonly Choice[] }): Field {
  const choices = options.choices.map(asPair);
  const radios = choices.map(([value], index) =>
    element("input", { type: "radio", name: options.id, value, checked: index === 0 }),
  );
  const labels = choices.map(([, label], index) => element("label", {}, radios[index], label));
  const control = element(
    "div",
    { class: "segments", role: "radiogroup", "aria-label": options.label },
    labels,
  );
  return assemble(options, {
    className: "segmented",
    control,
    content: [element("span", { class: "label", "aria-hidden": "true" }, options.label), control],
    read: () => radios.find((radio) => radio.checked)?.value ?? "",
    write: (value) => {
      for (const radio of radios) radio.checked = radio.value === value;
    },
  });
}

type Range = Record<"min" | "max" | "value", number>;

export interface Slider extends Field {
  reset(range: Range): void;
}

/** A slider over a number of pixels. */
export function sliderField(options: FieldOptions): Slider {
  const { id, label } = options;
  const control = element("input", { type: "range" });
  const reading = element("span", { class: "reading", "aria-hidden": "true" });
  const showReading = () => reading.replaceChildren(`${control.value} px`);
  control.addEventListener("input", showReading);
  const field = assemble(options, {
    className: "slider",
    control,
    content: [element("label", { for: id }, label), reading, control],
    read: () => control.value,
    write: (text) => {
      control.value = text;
      showReading();
    },
  });
  return Object.assign(field, {
    reset({ min, max, value }: Range) {
      Object.assign(control, { min, max, value });
      showReading();
    },
  });
}
