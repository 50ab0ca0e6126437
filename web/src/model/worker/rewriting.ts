// Rewrites the open model.
import { inPageWords } from "../../errors.js";
import type { Lacking, Rewritten, Shapes } from "../protocol.js";
import { dataFilesIn } from "./external-data.js";

export async function rewritten(
  { name, bytes }: { name: string; bytes: ArrayBuffer },
  without: readonly Lacking[],
  inputDims: Shapes,
): Promise<Rewritten> {
  // Imported on demand, because most visitors never need its wasm module.
  const { rewriteModel } = await import("scanpad/rewrite");
  try {
    const result = rewriteModel(bytes, { without, inputDims });
    return {
      file: new File([result.bytes], `${name.replace(/\.onnx$/i, "")}.rewritten.onnx`),
      dataFiles: dataFilesIn(result.bytes),
      changes: result.changes,
    };
  } catch (error) {
    throw new Error(inPageWords(error, { inputDims: "Shape" }));
  }
}
