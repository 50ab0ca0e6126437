import { addressOf, pushAddress, writeAddress } from "../address.js";
import { messageOf } from "../errors.js";
import { codeCard } from "../ui/code-card.js";
import { copyButton } from "../ui/copy.js";
import { button, element } from "../ui/dom.js";
import { showError } from "../ui/fields.js";
import { type View, viewFrame } from "../ui/view.js";
import { notesOn, readCall, readInput } from "./call.js";
import { createControls } from "./controls.js";
import { withValues } from "./edits.js";
import { evaluate } from "./evaluate.js";
import { EXAMPLES } from "./examples.js";
import { javascriptFor } from "./javascript.js";
import { onnxTextFor } from "./onnx-text.js";
import { createStage } from "./stage.js";
import { DEFAULT_STATE, parametersFrom, STATE_KEYS, type State, stateFrom } from "./state.js";

const TEXT = {
  id: "playground",
  title: "Pads and scans, cell by cell",
  lead: "Edit any number or option, and the result follows. The address keeps it all, so the link shows others what you see.",
};

export function createView(): View {
  let state = DEFAULT_STATE;
  const controls = createControls({ onChange: change, onValues: enterValues });
  const stage = createStage({
    // The grid already shows this edit, and rebuilding it would take the caret away.
    onEdit: (update) => change(update, { keepGrid: true }),
    onReplace: (x) => enterValues(x, true),
  });
  const javascript = codeCard("javascript", "JavaScript");
  const onnx = codeCard("onnx", "ONNX");
  const derived = element("div", { class: "derived", hidden: true }, javascript.element, onnx.element);

  function compute(keepGrid: boolean): void {
    if (!keepGrid) stage.lockInput();
    const input = readInput(state);
    if (!keepGrid) stage.showInput(input);
    const call = readCall(state, input);
    const y = evaluate(call);
    stage.showResult(call, y, notesOn(call, input, state));
    javascript.show(javascriptFor(call));
    onnx.show(onnxTextFor(call, y));
  }

  /** With `isUndoable`, for a change that discards work, Back returns to the state before it. */
  function change(update: Partial<State>, { keepGrid = false, isUndoable = false } = {}): void {
    state = { ...state, ...update };
    if (isUndoable) pushAddress(TEXT.id, parametersFrom(state));
    writeAddress(TEXT.id, parametersFrom(state));
    controls.show(state);
    for (const { chip, example } of examples) {
      chip.ariaPressed = `${STATE_KEYS.every((name) => example[name] === state[name])}`;
    }
    try {
      compute(keepGrid);
      showError(playground, null);
      derived.hidden = false;
      derived.inert = false;
    } catch (error) {
      showError(playground, null, error);
      stage.showFailure(messageOf(error));
      derived.inert = true;
    }
  }

  function enterValues(x: string, isPasted: boolean): void {
    change(withValues(state, x, isPasted), { isUndoable: isPasted });
  }

  const examples = Object.entries(EXAMPLES).map(([name, changes]) => {
    const example = { ...DEFAULT_STATE, ...changes };
    return { example, chip: button(name, () => change(example, { isUndoable: true }), { class: "chip" }) };
  });
  stage.element.append(copyButton("Copy link", () => addressOf(TEXT.id, parametersFrom(state))));
  const board = element(
    "section",
    { class: "card board", "aria-label": "Tensors" },
    controls.toolbar,
    stage.element,
  );
  const playground = element("div", { class: "playground" }, board, controls.panel, derived);

  return {
    element: viewFrame(
      TEXT,
      element(
        "div",
        { class: "chips", role: "group", "aria-label": "Examples" },
        examples.map(({ chip }) => chip),
      ),
      playground,
    ),
    onShow: (parameters) => change(stateFrom(parameters)),
  };
}
