// Damages protobuf messages. Most changes keep the wire format valid, so that they reach past the decoder.
import { concat, message } from "../../../support/onnx.mjs";

const EDGES = [7n, 8n, 15n, 16n, 31n, 32n, 53n, 62n, 63n].flatMap((bits) => [
  2n ** bits - 1n,
  2n ** bits,
  -(2n ** bits),
]);
const FIXED_SIZES = { 1: 8, 5: 4 };

/** The fields of a message, as `{ number, value, bytes }`, or undefined if it is not one. */
function fieldsOf(bytes) {
  const fields = [];
  let at = 0;
  const varint = () => {
    let integer = 0n;
    for (let shift = 0n; ; shift += 7n) {
      const byte = bytes[at++] ?? 0;
      integer |= BigInt(byte & 127) << shift;
      if (byte < 128) return integer;
    }
  };
  while (at < bytes.length) {
    const start = at;
    const tag = Number(varint());
    const [number, wireType] = [Math.floor(tag / 8), tag % 8];
    let value;
    if (wireType === 0) value = varint();
    else {
      const length = wireType === 2 ? Number(varint()) : FIXED_SIZES[wireType];
      if (wireType === 2) value = bytes.subarray(at, at + length);
      at += length;
    }
    if (!(at <= bytes.length && number >= 1 && number <= 30)) return undefined;
    fields.push({ number, value, bytes: bytes.subarray(start, at) });
  }
  return fields;
}

/** Every field of a message and of the messages in it, with the `path` of field numbers that leads to it. */
function* walk(bytes, path = "", rebuild = (whole) => whole) {
  const fields = fieldsOf(bytes) ?? [];
  for (const [index, field] of fields.entries()) {
    const replace = (replacement) =>
      rebuild(concat(fields.map((each) => each.bytes).with(index, replacement)));
    const site = { ...field, path: `${path}/${field.number}`, replace };
    yield site;
    if (field.value instanceof Uint8Array) {
      yield* walk(field.value, site.path, (inner) => replace(message([[field.number, inner]])));
    }
  }
}

const someInteger = (random) =>
  random.chance(0.7) ? BigInt(random.int(-4, random.pick([4, 28]))) : random.pick(EDGES);

function damageBytes(random, original) {
  const bytes = original.slice();
  const at = random.int(0, bytes.length);
  if (bytes.length % 8 === 0 && bytes.length > 0 && random.chance(0.8)) {
    new BigInt64Array(bytes.buffer)[random.int(0, bytes.length / 8 - 1)] = someInteger(random);
    return bytes;
  }
  return random.pick([
    () => bytes.fill(random.pick([0, 0x7f, 0x80, 0xff, random.bits()]), at, at + random.pick([1, 1, 4, 10])),
    () => bytes.fill(bytes[at] ^ (1 << random.int(0, 7)), at, at + 1),
    () => bytes.subarray(0, at),
    () => concat([bytes.subarray(0, at), bytes.subarray(random.int(0, bytes.length))]),
  ])();
}

/** Gives `mutate(random, bytes)`, which also grafts in fields from the messages of `corpus`. */
export function mutatorFor(corpus) {
  const donors = {};
  for (const bytes of corpus) {
    for (const site of walk(bytes)) {
      donors[site.path] ??= [];
      donors[site.path].push(site.bytes);
    }
  }

  return (random, bytes) => {
    const sites = [...walk(bytes)];
    if (sites.length === 0 || random.chance(0.08)) return damageBytes(random, bytes);
    // Choosing the path first gives a rare kind of field, such as raw_data, as many turns as a common one.
    const path = random.pick([...new Set(sites.map((site) => site.path))]);
    const { number, value, replace, bytes: field } = random.pick(sites.filter((site) => site.path === path));
    const donor = random.pick(donors[path] ?? [field]);
    const isLeaf = !sites.some((site) => site.path.startsWith(`${path}/`));
    if (value !== undefined && isLeaf && random.chance(0.6)) {
      return replace(
        message([[number, typeof value === "bigint" ? someInteger(random) : damageBytes(random, value)]]),
      );
    }
    return replace(
      concat(random.pick([[donor], [donor], [donor], [field, donor], [donor, field], [field, field], []])),
    );
  };
}
