// Checks inferred types and dims against the outputs of ONNX's own backend tests, which come with
// Python's `onnx` package:
//
//   node tests/differential/backend-shapes.mjs SITE_PACKAGES/onnx/backend/test/data
//
// Each model loses what it declares of its outputs and intermediates. It is inspected with its inputs
// as inputs, and again with them as constants. Unknown is counted, and wrong fails.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeTensor, inspectModel } from "scanpad/onnx";
import { concat, message } from "../support/onnx.mjs";

/** The fields of a message, each with its payload and with all of its bytes. */
function fieldsOf(bytes) {
  let at = 0;
  const varint = () => {
    let value = 0;
    for (let scale = 1, more = true; more; scale *= 128) {
      more = bytes[at] >= 128;
      value += (bytes[at++] & 127) * scale;
    }
    return value;
  };
  const fields = [];
  while (at < bytes.length) {
    const [start, tag] = [at, varint()];
    if (tag % 8 === 0) varint();
    const size = tag % 8 === 2 ? varint() : { 0: 0, 1: 8, 5: 4 }[tag % 8];
    at += size;
    fields.push({
      number: tag >> 3,
      payload: bytes.subarray(at - size, at),
      whole: bytes.subarray(start, at),
    });
  }
  return fields;
}

/** `edits` gives, by field number, the bytes that replace each such field. */
const edit = (bytes, edits) =>
  concat(fieldsOf(bytes).map((field) => edits[field.number]?.(field) ?? field.whole));
const inside = (edits) => (field) => message([[field.number, edit(field.payload, edits)]]);
const drop = () => new Uint8Array();

/** @param constants TensorProtos that take the place of the first inputs */
function undeclared(bytes, constants) {
  const graph = { 12: inside({ 2: drop }), 13: drop };
  graph[1] = inside({ 5: inside({ 6: inside(graph) }) });
  let index = 0;
  const toConstant = ({ payload }) => {
    const constant = constants[index++];
    const name = fieldsOf(payload).find(({ number }) => number === 1).payload;
    return constant && message([[5, concat([constant, message([[8, name]])])]]);
  };
  return edit(bytes, { 7: inside({ ...graph, 11: toConstant }) });
}

/** The files of a data set's tensors. A sequence or an optional is undefined. */
function tensorFiles(folder, prefix, declared) {
  return declared.map(({ type }, index) => {
    const path = join(folder, "test_data_set_0", `${prefix}_${index}.pb`);
    return type && existsSync(path) ? readFileSync(path) : undefined;
  });
}

function verdict({ type, dims }, want) {
  const fits = (dim, axis) => typeof dim === "string" || dim === want.dims[axis];
  if ((type ?? want.type) !== want.type) return "wrong";
  if (dims && (dims.length !== want.dims.length || !dims.every(fits))) return "wrong";
  return type && dims?.every(Number.isInteger) ? "exact" : "open";
}

const counts = { inputs: { exact: 0, open: 0, wrong: 0 }, constants: { exact: 0, open: 0, wrong: 0 } };
for (const group of ["node", "pytorch-converted", "pytorch-operator", "simple"]) {
  for (const name of readdirSync(join(process.argv[2], group))) {
    const folder = join(process.argv[2], group, name);
    const bytes = readFileSync(join(folder, "model.onnx"));
    const { inputs, outputs } = inspectModel(bytes);
    const wanted = tensorFiles(folder, "output", outputs).map((file) => file && decodeTensor(file));
    const forms = { inputs: [], constants: tensorFiles(folder, "input", inputs) };
    for (const [form, constants] of Object.entries(forms)) {
      for (const [index, got] of inspectModel(undeclared(bytes, constants)).outputs.entries()) {
        if (!wanted[index]) continue;
        const result = verdict(got, wanted[index]);
        counts[form][result]++;
        if (result === "wrong" || (result === "open" && form === "constants"))
          console.log(
            result,
            name,
            index,
            `${got.type} [${got.dims}] for ${wanted[index].type} [${wanted[index].dims}]`,
          );
      }
    }
  }
}
console.table(counts);
process.exitCode = counts.inputs.wrong + counts.constants.wrong > 0 ? 1 : 0;
