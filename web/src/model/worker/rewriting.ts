// Rewrites the open model, and draws the difference.
import { type FileNode, inspectModel, type ModelSummary } from "scanpad/onnx";
import { inPageWords } from "../../errors.js";
import type { Drawing, Lacking, Rewritten, Shapes } from "../protocol.js";
import { drawFile } from "./drawings.js";
import { dataFilesIn } from "./external-data.js";

/** In a larger graph the changes would be lost among the rest. */
const MAX_DRAWN_WHOLE = 40;

/** The nodes of `summary` that `other` lacks, between the tensors that join them to the rest. */
function drawDifference(summary: ModelSummary, other: ModelSummary): Drawing {
  const key = ({ opType, inputs, outputs }: FileNode) => JSON.stringify([opType, inputs, outputs]);
  const shared = new Set(other.graph.map(key));
  const changed = summary.graph.filter((node) => !shared.has(key(node)));
  const kept = summary.graph.filter((node) => shared.has(key(node)));
  const joints = (side: "inputs" | "outputs", otherSide: "inputs" | "outputs") => {
    const outside = new Set([
      ...summary[side].map(({ name }) => name),
      ...kept.flatMap((node) => node[otherSide]),
    ]);
    return [...new Set(changed.flatMap((node) => node[side]))]
      .filter((name) => outside.has(name))
      .map((name) => ({ name }));
  };
  return drawFile(summary, changed, {
    inputs: joints("inputs", "outputs"),
    outputs: joints("outputs", "inputs"),
  });
}

export async function rewritten(
  { name, bytes, summary }: { name: string; bytes: ArrayBuffer; summary: ModelSummary },
  without: readonly Lacking[],
  inputDims: Shapes,
): Promise<Rewritten> {
  // It has a wasm of its own, which most visitors never need.
  const { rewriteModel } = await import("scanpad/rewrite");
  try {
    const result = rewriteModel(bytes, { without, inputDims });
    const after = inspectModel(result.bytes);
    const isPart = summary.graph.length > MAX_DRAWN_WHOLE && result.changes.length > 0;
    const draw = (model: ModelSummary, other: ModelSummary) =>
      isPart ? drawDifference(model, other) : drawFile(model, model.graph, model);
    return {
      isPart,
      file: new File([result.bytes], `${name.replace(/\.onnx$/i, "")}.rewritten.onnx`),
      dataFiles: dataFilesIn(result.bytes),
      changes: result.changes,
      drawings: { before: draw(summary, after), after: draw(after, summary) },
    };
  } catch (error) {
    throw new Error(inPageWords(error, { inputDims: "Shape" }));
  }
}
