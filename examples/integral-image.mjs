// Loads an ONNX model of one Pad and two CumSums, and runs it on a small image.
import { loadModel } from "scanpad/onnx";

/**
 * @param {string} title
 * @param {{ data: ArrayLike<unknown>, dims: number[] }} matrix
 */
function print(title, { data, dims: [height = 0, width = 0] }) {
  console.log(`\n${title} [${height}, ${width}]`);
  const cells = Array.from(data, (cell) => String(cell).padStart(4));
  for (let row = 0; row < height; row++) console.log(cells.slice(row * width, (row + 1) * width).join(""));
}

const model = await loadModel(new URL("integral_image.onnx", import.meta.url));
console.log("examples/integral_image.onnx");
for (const { opType, name, config } of model.nodes)
  console.log(`  ${opType} ${name} ${JSON.stringify(config)}`);

const image = { data: Float32Array.from({ length: 12 }, (_, i) => i + 1), dims: [3, 4] };
print("input: image", image);
for (const [name, tensor] of Object.entries(model.run({ image }))) print(`result: ${name}`, tensor);
model.dispose();
