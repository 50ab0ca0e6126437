// One tensor of a run: a window on its values that can be moved, and buttons that save them all.
import { messageOf } from "../errors.js";
import { coalesce } from "../ui/coalesce.js";
import { button, element, scroller, setChildren } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { showStatus, withProgress } from "../ui/status.js";
import { tensorHeading, tensorTable } from "../ui/tensor-table.js";
import type { ModelClient } from "./client.js";
import type { FileFormat, Preview, TensorId, TensorWindow } from "./protocol.js";

const FORMATS: Record<FileFormat, string> = { csv: "Save as CSV", pb: "Save as TensorProto" };

export function tensorBrowser(client: ModelClient, id: TensorId, preview: Preview): HTMLElement {
  const { name, description, dims, note, window: first } = preview;
  const cells = scroller(`The values of ${name}`);
  const range = element("p", { class: "hint range" });
  const frame = element("div", { class: "preview", "data-name": name });
  const starts = dims.map((dim, axis) => {
    const max = dim - (first.dims[axis] ?? dim);
    return max > 0 ? element("input", { type: "number", min: 0, max, value: 0 }) : undefined;
  });

  function show({ origin, dims: shown, cells: texts }: TensorWindow): void {
    const tds = texts.map((text) => element("td", { class: id.side === "inputs" ? "kept" : "total" }, text));
    setChildren(cells, tensorTable(shown, { name: "", cells: tds, origin }));
    const slices = origin.map((start, axis) => `${start}:${start + (shown[axis] ?? 0)}`);
    range.textContent = `Showing [${slices.join(", ")}]`;
  }

  const report = (failure: unknown) => showStatus("failed", `${name}: ${messageOf(failure)}`);
  const origin = () => starts.map((box) => box?.valueAsNumber || 0);
  const move = coalesce(frame, () => client.call("look", id, origin()).then(show, report));
  const save = (format: FileFormat) =>
    withProgress(`Saving ${name}`, (onProgress) =>
      client.save([id, format], onProgress).then(download, report),
    );

  const movers = starts.map((box, axis) => box && element("label", {}, `axis ${axis} from`, box));
  const savers = (Object.keys(FORMATS) as FileFormat[]).map((format) =>
    button(FORMATS[format], () => save(format), { class: "button small", "data-format": format }),
  );
  frame.addEventListener("input", move);
  show(first);
  setChildren(
    frame,
    tensorHeading(name, description),
    note !== undefined && element("p", { class: "hint origin" }, note),
    cells,
    starts.some(Boolean) && [range, element("div", { class: "tools" }, movers)],
    id.side === "outputs" && element("div", { class: "tools" }, savers),
  );
  return frame;
}
