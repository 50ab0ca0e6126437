// What TensorRT's parser and onnxruntime's CoreML provider demand, read from a file's bytes. Neither can run in
// the tests, so these rules are written a second time here, apart from src/rewrite/site/targets.h.
import { inspectModel } from "scanpad/onnx";
import { graphsIn, nodesIn, readModel } from "../../support/read-onnx.mjs";

/** Each takes a node and gives a message if the node breaks the rule. */
const RULES = {
  tensorrt: ({ opType, inputs, attributes }, { stored, typeOf }) => [
    opType === "CumProd" && "there is no CumProd",
    opType === "CumSum" && !stored.has(inputs[1]) && "the axis is not an initializer",
    opType === "Pad" &&
      (attributes.pads ?? stored.get(inputs[1])?.ints ?? []).some((pad) => pad < 0) &&
      "a constant pad is negative",
    opType === "Pad" && inputs[3] && !stored.has(inputs[3]) && "axes is not an initializer",
    opType === "Pad" && typeOf(inputs[0]) === "uint8" && "the data is uint8",
  ],
  coreml: ({ opType, inputs, attributes: { mode = "constant" } }, { stored, dimsOf, opset, isNew }) => {
    if (opType !== "Pad") {
      return [
        /^Cum(Sum|Prod)$/.test(opType) && "there are no scans",
        isNew &&
          !/^(Slice|Gather|Concat|Add|Mul|Max|Cast|(Deq|Q)uantizeLinear|Identity|Constant)$/.test(opType) &&
          "it has no builder",
        isNew &&
          opType === "Slice" &&
          (opset < 10 || !dimsOf(inputs[0]).every(Number.isInteger)) &&
          "it is not a static Slice-10",
        isNew && opType === "Concat" && inputs.length < 2 && "it has one input",
      ];
    }
    const pads = stored.get(inputs[1])?.ints;
    if (opset < 11 || !pads) return ["pads is not an initializer"];
    const dims = dimsOf(inputs[0]);
    const axes = stored.get(inputs[3])?.ints.map((axis) => (axis + dims.length) % dims.length) ?? [
      ...dims.keys(),
    ];
    const reflectsBadly = (pad, i) => {
      const axis = axes[i % axes.length];
      // An open dim counts as -1, so even a pad of 0 is too long for it.
      return (pad > 0 && axis < dims.length - 2) || typeof dims[axis] === "string" || pad >= dims[axis];
    };
    return [
      mode !== "constant" && mode !== "reflect" && `the mode is ${mode}`,
      mode === "constant" && !stored.has(inputs[2]) && "constant_value is not an initializer",
      mode === "reflect" && pads.some(reflectsBadly) && "it reflects too far",
      pads.some((pad) => pad < 0) && "a pad is negative",
    ];
  },
};

/** The rules of `target` that the model breaks. Nodes that `original` lacks count as replacements. */
export function brokenRules(target, bytes, original = bytes) {
  const model = readModel(bytes);
  const { nodes, opsets, inputs } = inspectModel(bytes);
  const described = new Map(
    [...inputs, ...nodes.flatMap((node) => node.inputs)].map((info) => [info.name, info]),
  );
  const isOpen = inputs.some(({ dims }) => !dims?.every(Number.isInteger));
  const constants = nodesIn(model).filter(({ opType }) => opType === "Constant");
  const old = new Set(nodesIn(readModel(original)).map(({ opType, outputs }) => `${opType} ${outputs}`));
  const calls = new Set(model.functions.map(({ name }) => name));
  const facts = {
    opset: opsets["ai.onnx"],
    stored: new Map([
      ...graphsIn(model).flatMap(({ initializers }) => initializers.map((tensor) => [tensor.name, tensor])),
      ...constants.map(({ outputs, attributes }) => [outputs[0], attributes.value]),
    ]),
    typeOf: (name) => described.get(name)?.type,
    dimsOf: (name) => described.get(name)?.dims ?? (isOpen ? ["?"] : []),
  };
  return nodesIn(model).flatMap((node) => {
    const isNew = !old.has(`${node.opType} ${node.outputs}`) && !calls.has(node.opType);
    const messages = RULES[target](node, { ...facts, isNew }).filter(Boolean);
    return messages.map((text) => `${node.opType} "${node.outputs[0]}": ${text}`);
  });
}
