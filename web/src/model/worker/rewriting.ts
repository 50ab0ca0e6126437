// Rewrites the open model.
// Not imported on demand: that chunk would import the worker's entry, which WebKit then runs a second time.
import { rewriteModel } from "scanpad/rewrite";
import { inPageWords } from "../../errors.js";
import { nameOf, type RewriteOptions, type Rewritten } from "../protocol.js";
import { locationsIn } from "./external-data.js";

/** Rewriting needs at most a few pads from a data file, which is not worth reading gigabytes for. */
const MAX_DATA_BYTES = 2 ** 28;

const reworded = (text: unknown) => inPageWords(text, { inputDims: "Shape" });

export async function rewritten(
  { name, bytes }: { name: string; bytes: ArrayBuffer },
  options: RewriteOptions,
  files: readonly File[],
): Promise<Rewritten> {
  const locations = locationsIn(bytes);
  const data = new Map<string, ArrayBuffer>();
  for (const file of files) {
    // Dropped files have no folders, so a name that fits two locations is given to neither.
    const [location, other] = locations.filter((each) => nameOf(each) === file.name);
    if (location && !other && file.size <= MAX_DATA_BYTES) data.set(location, await file.arrayBuffer());
  }
  try {
    const { bytes: written, ...report } = rewriteModel(bytes, {
      ...options,
      externalData: Object.fromEntries(data),
    });
    for (const node of report.remaining) node.description = reworded(node.description);
    return {
      ...report,
      notes: report.notes.map(reworded),
      file: new File([written], `${name.replace(/\.onnx$/i, "")}.rewritten.onnx`),
      locations: locationsIn(written.buffer),
    };
  } catch (error) {
    throw new Error(reworded(error));
  }
}
