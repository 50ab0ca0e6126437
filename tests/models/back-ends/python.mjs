// OpenCV's DNN module and ONNX's checker, as toolchain/pictures.txt and onnx.txt pin them.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ensureEnvironment } from "../../../scripts/lib/toolchain.mjs";
import { readModel } from "../../support/read-onnx.mjs";

/** Writes `models` to files, and runs a script with the JSON that `describe(path, index)` gives for each. */
function runScript(environment, script, models, describe) {
  const folder = mkdtempSync(join(tmpdir(), "scanpad-"));
  try {
    const input = models.map((bytes, index) => {
      const path = join(folder, `${index}.onnx`);
      writeFileSync(path, bytes);
      return describe(path, index);
    });
    const python = join(ensureEnvironment(environment), "bin", "python");
    return execFileSync(python, [fileURLToPath(new URL(script, import.meta.url))], {
      input: JSON.stringify(input),
      env: { ...process.env, OPENCV_LOG_LEVEL: "SILENT" },
      stdio: "pipe",
      encoding: "utf8",
      maxBuffer: 2 ** 29,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** For each model, the error of `onnx.checker` with `full_check`, or null. */
export const checkWithOnnx = (models) =>
  JSON.parse(runScript("onnx", "check-models.py", models, (path) => path));

const encode = (data) => Buffer.from(Float32Array.from(data, Number).buffer).toString("base64");
const decode = (text) => new Float32Array(Uint8Array.from(Buffer.from(text, "base64")).buffer);

/**
 * For each `{ bytes, feeds }`, its `{ outputs }` or `{ error }`. OpenCV 4 computes in float32 and has no
 * tensors of rank 0 or 1, so an output has only `data`.
 */
export function runInOpenCv(jobs) {
  const describe = (path, index) => {
    const { bytes, feeds } = jobs[index];
    const encoded = Object.entries(feeds).map(([name, { dims, data }]) => [
      name,
      { dims, values: encode(data) },
    ]);
    return {
      path,
      feeds: Object.fromEntries(encoded),
      outputs: readModel(bytes).outputs.map(({ name }) => name),
    };
  };
  const models = jobs.map(({ bytes }) => bytes);
  const lines = runScript("pictures", "run-opencv.py", models, describe).trimEnd().split("\n");
  return lines.map((line) => {
    const { outputs, error } = JSON.parse(line);
    return outputs ? { outputs: outputs.map((text) => ({ data: decode(text) })) } : { error };
  });
}
