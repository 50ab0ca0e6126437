// Builds ONNX files for tests. It shares no code with the library and runs in browsers too.
// Every function returns the protobuf bytes of one message:
//
//   model({
//     opset: 14,
//     inputs: [value("x", "float32", ["batch", 3])],
//     initializers: [tensor("axis", "int64", [], [1])],
//     nodes: [node("CumSum", ["x", "axis"], ["y"], { reverse: 1 })],
//     outputs: [value("y")],
//   });

/** TensorProto.DataType: a type's code is its index. */
const TYPES = `undefined float32 uint8 int8 uint16 int16 int32 int64 string bool float16 float64 uint32 uint64
  complex64 complex128 bfloat16 float8e4m3fn float8e4m3fnuz float8e5m2 float8e5m2fnuz uint4 int4 float4e2m1
  float8e8m0 uint2 int2`.split(/\s+/);

/** Types that are not listed are held in bytes. */
const ARRAYS = {
  float32: Float32Array,
  float64: Float64Array,
  complex64: Float32Array,
  complex128: Float64Array,
  float16: Uint16Array,
  bfloat16: Uint16Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
};

const utf8 = new TextEncoder();
const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** How `node` writes a value as an attribute: its AttributeType and its fields. */
const attributeForms = new WeakMap();

function asAttribute(bytes, type, fields) {
  attributeForms.set(bytes, { type, fields });
  return bytes;
}

function typeCode(type) {
  if (typeof type === "number") return type;
  if (!TYPES.includes(type)) throw new Error(`no ONNX type is named ${type}`);
  return TYPES.indexOf(type);
}

function varint(integer) {
  if (integer >= 0 && integer < 128) return [Number(integer)];
  const bytes = [];
  let rest = BigInt.asUintN(64, BigInt(integer));
  for (; rest >= 128n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return [...bytes, Number(rest)];
}

/**
 * Any message, from `[number, value]` fields. An integer is a varint, a Float32Array of one element
 * is a fixed32, a string or bytes are length-delimited, an array repeats the field, and `undefined`
 * leaves it out. Joining two messages' bytes merges them, as protobuf defines.
 */
export function message(fields) {
  const parts = [];
  const add = (number, item) => {
    if (item === undefined) return;
    if (Array.isArray(item)) for (const each of item) add(number, each);
    else if (item instanceof Float32Array) parts.push(varint(number * 8 + 5), bytesOf(item));
    else if (typeof item === "string") add(number, utf8.encode(item));
    else if (item instanceof Uint8Array) parts.push(varint(number * 8 + 2), varint(item.length), item);
    else parts.push(varint(number * 8), varint(item));
  };
  for (const [number, item] of fields) add(number, item);
  return concat(parts);
}

/** @param parts arrays of bytes */
export function concat(parts) {
  const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

function tensorMessage(name, type, dims, storage) {
  const bytes = message([[1, dims], [2, typeCode(type)], [8, name], ...storage]);
  return asAttribute(bytes, 4, [[5, bytes]]);
}

/**
 * A TensorProto with `raw_data`. `data` is a typed array, stored as it is, or a list of what that
 * array would hold: bit patterns for float16, bfloat16 and float8, packed bytes for 4 and 2 bits.
 */
export function tensor(name, type, dims, data) {
  if (type === "string") return tensorMessage(name, type, dims, [[6, data]]);
  const Elements = ARRAYS[type] ?? Uint8Array;
  const convert = type === "int64" || type === "uint64" ? BigInt : Number;
  const array = ArrayBuffer.isView(data) ? data : Elements.from(data, convert);
  return tensorMessage(name, type, dims, [[9, bytesOf(array)]]);
}

/** A TensorProto whose data is elsewhere: `where` is `{ location, offset?, length? }`. */
export function externalTensor(name, type, dims, where) {
  const entries = Object.entries(where).map(([key, text]) => pair(key, String(text)));
  return tensorMessage(name, type, dims, [
    [13, entries],
    [14, 1],
  ]);
}

/** A SparseTensorProto, from two `tensor`s. The name of `values` names it. */
export function sparseTensor(values, indices, dims) {
  const bytes = message([...[values, indices, dims].entries()].map(([index, item]) => [index + 1, item]));
  return asAttribute(bytes, 11, [[22, bytes]]);
}

function pair(first, second) {
  return message([
    [1, first],
    [2, second],
  ]);
}

/** A ValueInfoProto. A dim is a number, a symbol, or null if unknown. `type` and `dims` are optional. */
export function value(name, type, dims) {
  if (type === undefined && dims === undefined) return pair(name);
  const dimension = (dim) => message([[typeof dim === "string" ? 2 : 1, dim ?? undefined]]);
  const shape = dims && message([[1, dims.map(dimension)]]);
  return pair(name, message([[1, pair(type === undefined ? undefined : typeCode(type), shape)]]));
}

/** Marks a whole number, or a list of them, as a float attribute: `{ value: float(0) }`. */
export function float(numbers) {
  if (!Array.isArray(numbers)) return asAttribute({}, 1, [[2, Float32Array.of(numbers)]]);
  return asAttribute({}, 6, [[7, numbers.map((number) => Float32Array.of(number))]]);
}

function attributeForm(item) {
  if (attributeForms.has(item)) return attributeForms.get(item);
  const isList = Array.isArray(item);
  const items = isList ? item : [item];
  if (items.some((each) => typeof each === "number" && !Number.isInteger(each))) {
    return attributeForms.get(float(item));
  }
  if (typeof items[0] === "string") return { type: isList ? 8 : 3, fields: [[isList ? 9 : 4, item]] };
  return { type: isList ? 7 : 2, fields: [[isList ? 8 : 3, item]] };
}

function attribute([key, item]) {
  const { type, fields } = attributeForm(item);
  return message([[1, key], ...fields, [20, type]]);
}

/** Inside a function: the value of the call's attribute `name`. `example` is any value of its type. */
export function reference(name, example) {
  return asAttribute({}, attributeForm(example).type, [[21, name]]);
}

/**
 * A NodeProto. An attribute is an integer, a fraction, a string, a list of one of those, or the
 * result of `float`, `tensor`, `sparseTensor`, `graph` or `reference`.
 */
export function node(opType, inputs, outputs, attributes = {}, { name, domain, overload } = {}) {
  const given = Object.entries(attributes).filter(([, item]) => item !== undefined);
  return message([
    [1, inputs],
    [2, outputs],
    [3, name],
    [4, opType],
    [5, given.map(attribute)],
    [7, domain],
    [8, overload],
  ]);
}

/** A GraphProto. A plain name among `inputs` or `outputs` stands for `value(name)`. */
export function graph({ name = "graph", nodes, inputs, outputs, initializers, sparseInitializers, values }) {
  const described = (list) => list?.map((item) => (typeof item === "string" ? value(item) : item));
  const bytes = message([
    [1, nodes],
    [2, name],
    [5, initializers],
    [11, described(inputs)],
    [12, described(outputs)],
    [13, values],
    [15, sparseInitializers],
  ]);
  return asAttribute(bytes, 5, [[6, bytes]]);
}

/** A FunctionProto, for the `functions` of a model. `defaults` are attributes, as for `node`. */
export function localFunction({
  name,
  domain = "local",
  overload,
  opset = 21,
  inputs,
  outputs,
  nodes,
  defaults = {},
}) {
  return message([
    [1, name],
    [4, inputs],
    [5, outputs],
    [7, nodes],
    [9, pair("", opset)],
    [10, domain],
    [11, Object.entries(defaults).map(attribute)],
    [13, overload],
  ]);
}

/** A ModelProto, from the parts of its `graph`. `opsets` imports other domains: `{ "com.example": 1 }`. */
export function model({ opset = 21, opsets = {}, irVersion = 10, functions = [], ...parts }) {
  const imports = Object.entries({ "": opset, ...opsets }).map(([domain, version]) => pair(domain, version));
  return message([
    [1, irVersion],
    [7, graph(parts)],
    [8, imports],
    [25, functions],
  ]);
}
