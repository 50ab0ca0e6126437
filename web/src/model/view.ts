import { messageOf } from "../errors.js";
import { button, element, setChildren } from "../ui/dom.js";
import { filePicker, namesOf } from "../ui/files.js";
import { endWork, showStatus } from "../ui/status.js";
import { type View, viewFrame } from "../ui/view.js";
import { ModelClient } from "./client.js";
import { EXAMPLES, type Example, fetchExample } from "./examples.js";
import { createWorkbench, type Workbench } from "./workbench.js";

const TEXT = {
  id: "model",
  title: "Open an ONNX model",
  lead: "Exporters write many nodes around one Pad or CumSum. See them fold away, run what is left, or rewrite them for a back end that lacks them. Files stay in your browser.",
};

const isModel = ({ name }: { name: string }) => /\.onnx$/i.test(name);
const DATA_ADVICE = "External data must come together with its model, or after it.";

export function createView(): View {
  let shown: { client: ModelClient; bench: Workbench; name: string; example?: Example } | undefined;
  /** The model that is being read. The one on show stays until `done`. */
  let opening: { client: ModelClient; done: Promise<void> } | undefined;
  /** The names of the files that were refused as models since `shown` was opened. */
  let refused: string | undefined;
  const area = element("div");

  /** Gives `files` to the model on show, and reports on them. `success` gets those that the model names. */
  async function supply(files: File[], success: (taken: File[]) => string): Promise<void> {
    if (!shown) return;
    const { bench, example } = shown;
    const taken = files.filter(bench.names);
    const others = files.filter((file) => !taken.includes(file));
    const problem = await bench.load(taken);
    if (opening) return;
    const leftOut = others.length > 0 && `It does not use ${namesOf(others)}, which the page has left out.`;
    if (problem || leftOut)
      showStatus("failed", [success(taken), leftOut, problem].filter(Boolean).join(" "));
    else if (example) endWork();
    else showStatus("done", success(taken));
  }

  /** `files` are the model, and then its external data. */
  function open(
    name: string,
    files: Promise<[File, ...File[]]> | [File, ...File[]],
    example?: Example,
  ): void {
    opening?.client.close();
    const client = new ModelClient();
    area.ariaBusy = "true";
    showStatus("working", `Reading ${name}…`);
    opening = { client, done: read() };

    async function read(): Promise<void> {
      try {
        const [model, ...data] = await files;
        const overview = await client.call("open", model);
        shown?.client.close();
        shown = { client, bench: createWorkbench(client, overview, example), name, example };
        refused = undefined;
        setChildren(area, shown.bench.element);
        for (const [index, chip] of chips.entries()) chip.ariaPressed = `${EXAMPLES[index] === example}`;
        void supply(data, (taken) => `Opened ${name}${taken.length > 0 ? ` with ${namesOf(taken)}` : ""}.`);
      } catch (failure) {
        client.close();
        if (client !== opening?.client) return;
        const advice = example || isModel({ name }) ? "" : `\n${DATA_ADVICE}`;
        const kept = shown ? `\nThe page still shows ${shown.name}.` : "";
        refused = name;
        showStatus(
          "failed",
          `${name} could not be opened as a model: ${messageOf(failure)}.${advice}${kept}`,
        );
      }
      opening = undefined;
      area.ariaBusy = "false";
    }
  }

  /**
   * Exporters give most data files the same name, and any bytes are valid weights. So a data file goes only
   * to the model that it came with, or to the visitor's last model if that opened, and is never kept for another.
   */
  async function take(files: File[]): Promise<void> {
    const models = files.filter(isModel);
    if (models.length > 1) {
      refused = namesOf(models);
      return showStatus("failed", `${refused} are all models. Open one at a time.`);
    }
    if (models[0]) return open(models[0].name, [models[0], ...files.filter((file) => !isModel(file))]);

    while (opening) await opening.done;
    if (shown && !shown.example && files.some(shown.bench.names)) {
      const { name } = shown;
      const doubt = `The page left out ${namesOf(files)}, which may belong to ${refused}.`;
      if (refused) return showStatus("failed", `${doubt} To give data to ${name}, open that model again.`);
      showStatus("working", `Reading ${namesOf(files)}…`);
      return supply(files, (taken) => `${name} now takes its data from ${namesOf(taken)}.`);
    }
    // A model may have any name, such as "download". If this file is no model, the library says what it is.
    if (files[0] && files.length === 1) return open(files[0].name, [files[0]]);
    showStatus(
      "failed",
      `None of ${namesOf(files)} ends in .onnx, or is used by a model of yours. ${DATA_ADVICE}`,
    );
  }

  const chips = EXAMPLES.map((example) =>
    button(example.label, () => open(example.label, fetchExample(example), example), { class: "chip" }),
  );
  const dropZone = element(
    "div",
    { class: "drop-zone" },
    filePicker({ id: "model-files", label: "Choose files", multiple: true }, take),
    element("p", {}, "or drop an .onnx file anywhere. Its external data may come with it, or after it."),
  );
  const examples = element("div", { class: "chips", role: "group", "aria-label": "Bundled models" }, chips);
  chips[0]?.click();
  return { element: viewFrame(TEXT, dropZone, examples, area), onFiles: take };
}
