// The first row of the input under all five modes at once.
import type { PadMode, Tensor } from "scanpad";
import { PAD_MODE_NAMES, PAD_MODES } from "../pad-modes.js";
import { formatCells } from "../tensors/elements.js";
import { card, element, scroller, setChildren } from "../ui/dom.js";
import { tensorTable } from "../ui/tensor-table.js";
import { type Call, padsByAxis } from "./call.js";
import { paddedCell } from "./cells.js";
import { invoke } from "./evaluate.js";
import { borderOf, sourcesOf } from "./sources.js";

const FALLBACK_PAD = 2;
const MAX_PAD = 32;

/** The call's own pads on the last axis, unless they would show no difference between the modes. */
function rowPads(call: Call, length: number): [number, number] {
  const last = padsByAxis(call).find(({ axis }) => axis === call.x.dims.length - 1);
  const { before = 0, after = 0 } = last ?? {};
  const kept = length + Math.min(before, 0) + Math.min(after, 0);
  const widest = Math.max(before, after);
  return kept > 0 && widest > 0 && widest <= MAX_PAD ? [before, after] : [FALLBACK_PAD, FALLBACK_PAD];
}

function modeRow(call: Call, mode: PadMode, isCurrent: boolean): HTMLElement {
  const rowCall = { ...call, args: { ...call.args, mode } };
  const y = invoke(rowCall);
  const [sources, border] = [sourcesOf(rowCall), borderOf(rowCall)];
  const cells = formatCells(y).map((text, index) =>
    paddedCell(text, { source: sources[index]?.[0], isBorder: border[index], input: call.x }),
  );
  const { rule, alias } = PAD_MODES[mode];
  return element(
    "li",
    { "data-mode": mode, "aria-current": isCurrent && "true" },
    element("b", {}, mode),
    tensorTable(y.dims, { name: mode, cells }),
    element("p", {}, rule, " ", element("span", {}, alias)),
  );
}

export function createModeComparison(): { element: HTMLElement; show(call: Call): void } {
  const note = element("p", { class: "hint" });
  const list = element("ul");
  return {
    element: card({ id: "modes", title: "The five modes", actions: note }, scroller("The five modes", list)),
    show(call) {
      const { x, args } = call;
      const length = x.dims.at(-1) ?? 0;
      const pads = rowPads(call, length);
      const row = { type: x.type, data: x.data.slice(0, length), dims: [length] } as Tensor;
      const value = Array.isArray(args.value) ? undefined : args.value;
      const rowCall = { ...call, x: row, args: { pads, value } };
      note.textContent = `${x.dims.length > 1 ? "The first row of x" : "x"}, padded by ${pads.join(" and ")}`;
      setChildren(
        list,
        PAD_MODE_NAMES.map((mode) => modeRow(rowCall, mode, mode === args.mode)),
      );
    },
  };
}
