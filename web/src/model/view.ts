import { messageOf } from "../errors.js";
import { inWords } from "../tensors/shape.js";
import { button, element, setChildren } from "../ui/dom.js";
import { filePicker, namesOf } from "../ui/files.js";
import { endWork, showStatus } from "../ui/status.js";
import { type View, viewFrame } from "../ui/view.js";
import { ModelClient } from "./client.js";
import { DataFiles } from "./data-files.js";
import { EXAMPLES, type Example, fetchExample } from "./examples.js";
import { createWorkbench, type Workbench } from "./workbench.js";

const TEXT = {
  id: "model",
  title: "Open an ONNX model",
  lead: "Exporters write many nodes around one Pad or CumSum. See them fold away, run what is left, or rewrite them for a back end that lacks them. Files stay in your browser.",
};

const MODEL_NAME = /\.onnx$/i;
const DATA_NAME = /[._](data|bin|weights?)(_\d+)?$/i;

/** For a file whose name does not tell. */
async function readsAsModel(file: File): Promise<boolean> {
  const client = new ModelClient();
  try {
    await client.call("open", file);
    return true;
  } catch {
    return false;
  } finally {
    client.close();
  }
}

export function createView(): View {
  let shown: { client: ModelClient; bench: Workbench; name: string; example?: Example } | undefined;
  let openingClient: ModelClient | undefined;
  /** The visitor's. A bundled model has its own, and leaves these as they are. */
  let data = new DataFiles();
  const area = element("div");

  /** The model on show stays until the new one has been read. */
  async function open(name: string, files: Promise<File[]> | File[], example?: Example): Promise<void> {
    openingClient?.close();
    const client = new ModelClient();
    openingClient = client;
    area.ariaBusy = "true";
    showStatus("working", `Reading ${name}…`);
    try {
      const [model, ...others] = await files;
      if (!model || client !== openingClient) return;
      // A better copy of a broken model may follow, without its data.
      if (!example) data.keepForNext(others);
      const overview = await client.call("open", model);
      if (!example) data = data.forNext(others);
      const bench = createWorkbench({
        client,
        overview,
        example,
        data: example ? new DataFiles(others) : data,
      });
      shown?.client.close();
      shown = { client, bench, name, example };
      setChildren(area, bench.element);
      for (const [index, chip] of chips.entries()) chip.ariaPressed = `${EXAMPLES[index] === example}`;
      openingClient = undefined;
      const { problem, used } = await bench.load();
      if (openingClient) return;
      if (problem) showStatus("failed", `${name}: ${problem}`);
      else if (example) endWork();
      else showStatus("done", `Opened ${name}${used.length > 0 ? ` with ${inWords(used)}` : ""}.`);
    } catch (failure) {
      client.close();
      if (client !== openingClient) return;
      openingClient = undefined;
      showStatus("failed", `${name} could not be opened: ${messageOf(failure)}`);
    }
    area.ariaBusy = "false";
  }

  async function addData(files: File[]): Promise<void> {
    const names = namesOf(files);
    data.add(files);
    showStatus("working", `Reading ${names}…`);
    // A model that is still being read will take them by itself.
    const bench = openingClient || shown?.example ? undefined : shown?.bench;
    const { problem, used = [] } = (await bench?.load()) ?? {};
    if (problem) showStatus("failed", `Added ${names}. ${problem}`);
    else if (files.some(({ name }) => used.includes(name)))
      showStatus("done", `Added ${names} to ${shown?.name}.`);
    else
      showStatus(
        "done",
        `Kept ${names} as external data, for a model or a node that needs it. A model ends in .onnx.`,
      );
  }

  /** A model and its data may come together or apart, in any order. */
  async function take(files: File[]): Promise<void> {
    const models = files.filter(({ name }) => MODEL_NAME.test(name));
    const others = files.filter((file) => !models.includes(file));
    const [model] = models;
    const [lone] = files.length === 1 ? others : [];
    if (models.length > 1)
      return showStatus("failed", `${namesOf(models)} are all models. Open one at a time.`);
    if (model) return open(model.name, [model, ...others]);
    if (lone && !DATA_NAME.test(lone.name)) {
      showStatus("working", `Reading ${lone.name}…`);
      if (await readsAsModel(lone)) return open(lone.name, [lone]);
    }
    if (others.length > 0) await addData(others);
  }

  const chips = EXAMPLES.map((example) =>
    button(example.label, () => open(example.label, fetchExample(example), example), { class: "chip" }),
  );
  const dropZone = element(
    "div",
    { class: "drop-zone" },
    filePicker({ id: "model-files", label: "Choose files", multiple: true }, take),
    element(
      "p",
      {},
      "or drop an .onnx file anywhere. Its external data may come with it, before it or after it.",
    ),
  );
  const examples = element("div", { class: "chips", role: "group", "aria-label": "Bundled models" }, chips);
  chips[0]?.click();
  return { element: viewFrame(TEXT, dropZone, examples, area), onFiles: take };
}
