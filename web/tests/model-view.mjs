// What the tests of the model view share.
import { model, node, tensor, value } from "../../tests/support/onnx.mjs";

export const AXIS = tensor("axis", "int64", [], [0]);

/** A CumSum of `x`, or with `nodes` of the `t` that they make. */
export function summing({ x = "x", name, initializers = [], nodes = [] } = {}) {
  return model({
    inputs: [value(x, "float32", ["n"])],
    initializers: [AXIS, ...initializers],
    nodes: [...nodes, node("CumSum", [nodes.length > 0 ? "t" : x, "axis"], ["y"], {}, { name })],
    outputs: [value("y")],
  });
}

/** Opens the view, and adds to the visitor what its tests need. */
export async function enter(visitor) {
  const { open, page, idle, texts, press, drop, says } = visitor;
  await open("model");
  await idle();
  // The floating message stays for a few seconds, and would take a click on whatever lies under it.
  await page.$eval(".status:has(#status)", ({ style }) => style.setProperty("pointer-events", "none"));
  return {
    ...visitor,
    example: (label) => press(label).then(idle),
    async openModel(name, bytes) {
      await drop({ [name]: bytes });
      await says("#status", new RegExp(`^Opened ${name}`));
      await idle();
    },
    /** The dims that the Shape of an input shows while it is empty. */
    automaticShape: (index) => page.$eval(`#feed-${index}-dims`, ({ placeholder }) => placeholder),
    outputs: () => visitor.rows("#outputs"),
    boxes: (pane, kind) => texts(`${pane} [data-kind${kind ? `=${kind}` : ""}] text:not(.detail)`),
    pick: (index) => page.click(`[name=part][value="${index}"]`).then(idle),
  };
}
