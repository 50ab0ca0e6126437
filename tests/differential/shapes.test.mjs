// The dims that are inferred for random windows and resizes must be those that onnxruntime-web computes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspectModel } from "scanpad/onnx";
import { oneNode } from "../library/support/one-node.mjs";
import { assertDescribes, show } from "../support/assertions.mjs";
import { of, zeros } from "../support/elements.mjs";
import { seeded } from "../support/random.mjs";
import { evaluate } from "./oracle.mjs";

const rounds = Number(process.env.SCANPAD_ROUNDS ?? 120);
const floats = (...dims) => zeros("float32", dims);

/** Spatial dims, a kernel, and the attributes that all windows have. */
function anyWindow({ int, list, pick, chance }) {
  const rank = int(1, 2);
  const kernel = list(rank, () => int(1, 4));
  const auto_pad = pick(["NOTSET", "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"]);
  const attributes = {
    auto_pad,
    strides: list(rank, () => int(1, 3)),
    dilations: chance(0.3) ? list(rank, () => int(1, 2)) : undefined,
    pads: auto_pad === "NOTSET" ? list(2 * rank, (index) => int(0, kernel[index % rank] - 1)) : undefined,
  };
  return { lengths: list(rank, () => int(1, 12)), kernel, attributes };
}

function pool(random) {
  const { lengths, kernel, attributes } = anyWindow(random);
  return [[floats(1, 2, ...lengths)], { ...attributes, kernel_shape: kernel, ceil_mode: random.int(0, 1) }];
}

const proposals = {
  MaxPool: pool,
  AveragePool: pool,
  LpPool: pool,
  Conv(random) {
    const { lengths, kernel, attributes } = anyWindow(random);
    return [[floats(1, 2, ...lengths), floats(4, 1, ...kernel)], { ...attributes, group: 2 }];
  },
  ConvTranspose(random) {
    const { lengths, kernel, attributes } = anyWindow(random);
    const output_padding = attributes.strides.map((stride) => random.int(0, stride - 1));
    return [[floats(1, 2, ...lengths), floats(2, 3, ...kernel)], { ...attributes, group: 2, output_padding }];
  },
  Resize({ int, list, pick, chance }) {
    const x = floats(int(1, 30), int(1, 30));
    if (chance(0.5))
      return [
        [
          x,
          undefined,
          of(
            "float32",
            list(2, () => int(1, 30) / 10),
          ),
        ],
        {},
      ];
    const keep_aspect_ratio_policy = pick(["stretch", "not_larger", "not_smaller"]);
    return [
      [
        x,
        undefined,
        undefined,
        of(
          "int64",
          list(2, () => int(1, 30)),
        ),
      ],
      { keep_aspect_ratio_policy },
    ];
  },
};

for (const [op, propose] of Object.entries(proposals)) {
  test(`the dims of ${op}`, async () => {
    const random = seeded(op);
    let exact = 0;
    for (let round = 0; round < rounds; round++) {
      const [inputs, attributes] = propose(random);
      const spec = { op, opset: random.pick([19, 22]), attributes };
      const [computed] = (await evaluate(spec, [inputs])) ?? [];
      if (!computed) continue;
      const [inferred] = inspectModel(
        oneNode({ ...spec, inputs }, (index) => (index === 0 ? "fixed" : "constant")).bytes,
      ).outputs;
      assertDescribes(inferred, computed, `${show(inputs.map((x) => x?.dims))} with ${show(attributes)}`);
      if (inferred.dims?.every(Number.isInteger)) exact++;
    }
    assert.ok(exact > rounds / 2, `only ${exact} of ${rounds} had all their dims`);
  });
}
