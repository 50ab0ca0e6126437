// Reads the structure of ONNX files for tests. It shares no code with the library.

const utf8 = new TextDecoder();

/** The fields of any message, in order: `{ number, item, bytes }`. An item is a BigInt or bytes. */
export function fieldsOf(message) {
  const fields = [];
  let at = 0;
  const varint = () => {
    let value = 0n;
    for (let shift = 0n; ; shift += 7n) {
      if (at >= message.length) throw new Error("the message is truncated");
      value |= BigInt(message[at] & 127) << shift;
      if (message[at++] < 128) return BigInt.asIntN(64, value);
    }
  };
  const take = (length) => {
    at += length;
    if (at > message.length) throw new Error("the message is truncated");
    return message.subarray(at - length, at);
  };
  const readers = { 0: varint, 1: () => take(8), 2: () => take(Number(varint())), 5: () => take(4) };
  while (at < message.length) {
    const start = at;
    const tag = Number(varint());
    fields.push({ number: tag >> 3, item: readers[tag & 7](), bytes: message.subarray(start, at) });
  }
  return fields;
}

function reader(message) {
  const fields = fieldsOf(message);
  const all = (number) => fields.filter((field) => field.number === number).map(({ item }) => item);
  const texts = (number) => all(number).map((item) => utf8.decode(item));
  return { all, texts, text: (number) => texts(number).at(-1) ?? "" };
}

function readTensor(bytes) {
  const { all, text } = reader(bytes);
  const [raw] = all(9);
  const isRawInt64 = all(2)[0] === 7n && raw;
  const ints = isRawInt64 ? Array.from(new BigInt64Array(Uint8Array.from(raw).buffer), Number) : undefined;
  return { name: text(8), dims: all(1).map(Number), ints, bytes };
}

function readValue(bytes) {
  const { all, text } = reader(bytes);
  const inside = (messages, number) => messages.flatMap((message) => reader(message).all(number));
  const shapes = inside(inside(all(2), 1), 2);
  const dim = (fields) => fields.all(1).map(Number)[0] ?? fields.text(2);
  return { name: text(1), dims: shapes.length > 0 ? inside(shapes, 1).map(reader).map(dim) : undefined };
}

function readAttribute(bytes) {
  const { all, text, texts } = reader(bytes);
  const [value = all(8).map(Number)] = [
    ...all(3).map(Number),
    ...texts(4),
    ...all(5).map(readTensor),
    ...all(6).map(readGraph),
  ];
  return [text(1), text(21) ? { reference: text(21) } : value];
}

function readNode(bytes) {
  const { all, text, texts } = reader(bytes);
  const attributes = Object.fromEntries(all(5).map(readAttribute));
  return { name: text(3), opType: text(4), inputs: texts(1), outputs: texts(2), attributes, bytes };
}

function readGraph(bytes) {
  const { all } = reader(bytes);
  const [inputs, outputs, values] = [11, 12, 13].map((number) => all(number).map(readValue));
  return {
    nodes: all(1).map(readNode),
    initializers: all(5).map(readTensor),
    inputs,
    outputs,
    values,
    bytes,
  };
}

function readFunction(bytes) {
  const { all, text } = reader(bytes);
  return { name: text(1), nodes: all(7).map(readNode), initializers: [], bytes };
}

/** The main graph, with the model's `functions`. */
export function readModel(bytes) {
  const { all } = reader(bytes);
  return { ...readGraph(all(7)[0]), functions: all(25).map(readFunction) };
}

/** A graph or function and all the subgraphs and functions in it. */
export function graphsIn(graph) {
  const inner = graph.nodes.flatMap(({ attributes }) =>
    Object.values(attributes).filter(({ nodes }) => nodes),
  );
  return [graph, ...[...inner, ...(graph.functions ?? [])].flatMap(graphsIn)];
}

export const nodesIn = (graph) => graphsIn(graph).flatMap(({ nodes }) => nodes);

/** Which of the names that `without` takes a model uses. Pads that are not stored may crop. */
export function featuresOf(bytes) {
  const model = readModel(bytes);
  const features = new Set();
  for (const root of [{ ...model, functions: [] }, ...model.functions]) {
    const constants = new Map([
      ...graphsIn(root).flatMap(({ initializers }) => initializers.map((tensor) => [tensor.name, tensor])),
      ...nodesIn(root).map(({ opType, outputs, attributes }) => [
        outputs[0],
        opType === "Constant" && attributes.value,
      ]),
    ]);
    for (const { opType, inputs, attributes } of nodesIn(root)) {
      if (!["Pad", "CumSum", "CumProd"].includes(opType)) continue;
      const pads = attributes.pads ?? attributes.paddings ?? constants.get(inputs[1])?.ints ?? [-1];
      features.add(opType).add(attributes.mode ?? "constant");
      if (opType === "Pad" && pads.some((pad) => pad < 0)) features.add("crop");
      if (inputs[3]) features.add("axes");
      for (const flag of ["exclusive", "reverse"]) if (attributes[flag]) features.add(flag);
    }
  }
  return features;
}
