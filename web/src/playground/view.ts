import { addressOf, writeAddress } from "../address.js";
import { FieldError, messageOf } from "../errors.js";
import { codeCard } from "../ui/code-card.js";
import { copyButton } from "../ui/copy.js";
import { button, element } from "../ui/dom.js";
import { type View, viewFrame } from "../ui/view.js";
import { padsByAxis, readCall, readInput } from "./call.js";
import { createControls } from "./controls.js";
import { evaluate } from "./evaluate.js";
import { EXAMPLES } from "./examples.js";
import { javascriptFor } from "./javascript.js";
import { createModeComparison } from "./mode-comparison.js";
import { onnxTextFor } from "./onnx-text.js";
import { createStage } from "./stage.js";
import { DEFAULT_STATE, FIELD_NAMES, parametersFrom, type State, stateFrom } from "./state.js";

const TEXT = {
  id: "playground",
  title: "Pad and CumSum, cell by cell",
  lead: "Edit any number or option, and the result follows. The address keeps it all, so the link shows others what you see.",
};

export function createView(): View {
  let state = DEFAULT_STATE;
  const controls = createControls(change);
  const stage = createStage({
    // The grid already shows this edit, and rebuilding it would take the caret away.
    onEdit: (x) => change({ x }, { keepGrid: true }),
    onPaste: (x) => change({ x, dims: "" }),
  });
  const modes = createModeComparison();
  const javascript = codeCard("javascript", "JavaScript");
  const onnx = codeCard("onnx", "ONNX");
  const derived = element(
    "div",
    { class: "derived", hidden: true },
    modes.element,
    javascript.element,
    onnx.element,
  );

  function compute(keepGrid: boolean): void {
    const input = readInput(state);
    if (!keepGrid) stage.showInput(input);
    const call = readCall(state, input);
    const useOut = state.out !== "";
    const y = evaluate(call, useOut);
    stage.showResult(call, y);
    javascript.show(javascriptFor(call, y, useOut));
    onnx.show(onnxTextFor(call, y));
    modes.element.hidden = call.op !== "pad";
    if (call.op !== "pad") return;
    controls.showPads(padsByAxis(call));
    modes.show(call);
  }

  function change(update: Partial<State>, { keepGrid = false } = {}): void {
    state = { ...state, ...update };
    writeAddress(TEXT.id, parametersFrom(state));
    controls.show(state);
    for (const { chip, example } of examples) {
      chip.ariaPressed = `${FIELD_NAMES.every((name) => example[name] === state[name])}`;
    }
    try {
      compute(keepGrid);
      controls.showError();
      derived.hidden = false;
      derived.inert = false;
    } catch (error) {
      controls.showError(error instanceof FieldError ? error.field : "op", messageOf(error));
      stage.showFailure(messageOf(error));
      derived.inert = true;
    }
  }

  const examples = Object.entries(EXAMPLES).map(([name, changes]) => {
    const example = { ...DEFAULT_STATE, ...changes };
    return { example, chip: button(name, () => change(example), { class: "chip" }) };
  });
  stage.element.append(copyButton("Copy link", () => addressOf(TEXT.id, parametersFrom(state))));
  const board = element(
    "section",
    { class: "card board", "aria-label": "Tensors" },
    controls.toolbar,
    stage.element,
  );

  let isFirstVisit = true;
  return {
    element: viewFrame(
      TEXT,
      element(
        "div",
        { class: "chips", role: "group", "aria-label": "Examples" },
        examples.map(({ chip }) => chip),
      ),
      element("div", { class: "playground" }, board, controls.panel, derived),
    ),
    onShow(parameters) {
      // The bare link in the navigation returns to the work in progress.
      change(isFirstVisit || parameters.size > 0 ? stateFrom(parameters) : {});
      isFirstVisit = false;
    },
  };
}
