// A number box for each side of each padded axis: a second way to write `pads`.
import { formatList } from "../tensors/shape.js";
import { element, setChildren, table } from "../ui/dom.js";
import type { AxisPads } from "./call.js";

export function createPadSteppers(onChange: (padsText: string) => void) {
  const frame = element("div", { id: "steppers" });
  let axes = "";
  let rows: HTMLInputElement[][] = [];

  frame.addEventListener("input", () => {
    // An empty box counts as 0. So does one that holds only the minus sign so far.
    onChange(formatList(rows.map((boxes) => formatList(boxes.map(({ value }) => value || "0")))));
  });

  function rebuild(pads: readonly AxisPads[]): void {
    rows = pads.map(({ axis }) =>
      ["before", "after"].map((side) =>
        element("input", { type: "number", value: 0, placeholder: 0, "aria-label": `axis ${axis} ${side}` }),
      ),
    );
    const body = pads.map(({ axis }, index) => [`${axis}`, ...(rows[index] ?? [])]);
    setChildren(frame, table(["axis", "before", "after"], body));
  }

  return {
    element: frame,
    show(pads: readonly AxisPads[]): void {
      const nextAxes = formatList(pads.map(({ axis }) => axis));
      if (nextAxes !== axes) rebuild(pads);
      axes = nextAxes;
      const amounts = pads.flatMap(({ before, after }) => [before, after]);
      for (const [index, box] of rows.flat().entries()) {
        if (Number(box.value) !== amounts[index]) box.value = `${amounts[index]}`;
      }
    },
  };
}
