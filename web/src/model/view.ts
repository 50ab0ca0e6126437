import { messageOf } from "../errors.js";
import { button, element, setChildren } from "../ui/dom.js";
import { filePicker } from "../ui/files.js";
import { type View, viewFrame } from "../ui/view.js";
import { ModelClient } from "./client.js";
import { EXAMPLES, type Example, fetchExample } from "./examples.js";
import { FILES_FIELD } from "./protocol.js";
import { workbench } from "./workbench.js";

const TEXT = {
  id: "model",
  title: "Open an ONNX model",
  lead: "Exporters write many nodes around one Pad or CumSum. See them fold away, then run what is left. Files stay in your browser.",
};

const isModel = ({ name }: File) => /\.onnx$/i.test(name);

export function createView(): View {
  /** The model on show, then its other files. */
  let shownFiles: File[] = [];
  let shownClient: ModelClient | undefined;
  let openingClient: ModelClient | undefined;
  const status = element("p", { class: "hint", id: "model-status", role: "status" });
  const error = element("p", { class: "error", id: "model-error", role: "alert" });
  const bench = element("div");

  /** External data may come with its model or after it. A lone first file is a model whatever its name. */
  function arrange(files: File[]): File[] {
    const models = files.filter(isModel);
    if (models.length > 1) throw new Error(`That is ${models.length} .onnx files. Open one at a time.`);
    if (models.length === 1) return [...models, ...files.filter((file) => !isModel(file))];
    const isDataAwaited = bench.querySelector("#missing-data:not(:empty)") !== null;
    if (isDataAwaited) return [...shownFiles, ...files];
    if (files.length > 1) throw new Error("None of those files ends in .onnx.");
    return files;
  }

  /** The model on show stays until the new one has been read. */
  async function open(getFiles: () => File[] | Promise<File[]>, example?: Example): Promise<void> {
    openingClient?.close();
    const client = new ModelClient();
    openingClient = client;
    error.textContent = "";
    bench.ariaBusy = "true";
    try {
      const [model, ...others] = await getFiles();
      if (!model) throw new Error("That holds no file.");
      if (client !== openingClient) return;
      status.textContent = `Reading ${model.name}…`;
      const overview = await client.call("open", model, others);
      shownClient?.close();
      [shownClient, shownFiles] = [client, [model, ...others]];
      setChildren(bench, workbench(client, overview, new Map(Object.entries(example?.values ?? {}))));
      for (const [index, chip] of chips.entries()) chip.ariaPressed = `${EXAMPLES[index] === example}`;
    } catch (failure) {
      client.close();
      if (client !== openingClient) return;
      error.textContent = messageOf(failure);
    }
    openingClient = undefined;
    status.textContent = "";
    bench.ariaBusy = "false";
  }

  const openFiles = (files: File[]) => open(() => arrange(files));
  const chips = EXAMPLES.map((example) =>
    button(example.label, () => open(() => fetchExample(example), example), { class: "chip" }),
  );
  const dropZone = element(
    "div",
    { class: "drop-zone" },
    filePicker({ id: FILES_FIELD, label: "Choose files", multiple: true }, openFiles),
    element("p", {}, "or drop an .onnx file anywhere, with its external data if it has any."),
    status,
  );
  const examples = element("div", { class: "chips", role: "group", "aria-label": "Bundled models" }, chips);
  const frame = viewFrame(TEXT, dropZone, examples, error, bench);
  chips[0]?.click();
  return { element: frame, onFiles: openFiles };
}
