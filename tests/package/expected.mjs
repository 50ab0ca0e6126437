// What the programs of fixtures/app must report, in every host.

/** [1, 2, 3] reflected by (1, 2) is [2, 1, 2, 3, 2, 1]. */
export const MODEL_RESULT = "float32 [1,6] Float32Array 2,3,5,8,10,11";

export const COMPUTED = {
  cumsum: "Float32Array 1,3,6,10,15,21,28,36,45",
  cumprod: "BigInt64Array 3,9007199254740993",
  large: 1_000_000,
  pad: "int32 [2,3] Int32Array 2,1,2,4,3,4",
  strings: "string [3] Array é,😀,∅",
  padTo: "Uint8Array 9,1,2,9",
  padsFor: [[0, 3]],
  cummax: "Float32Array 1,3,3,5,5",
  cummin: "Int32Array 3,3,1,1",
  groups: "Float64Array 2,2,5,4",
  padImage: "float32 [3,1,2] Float32Array 0,1.5,0,1,0,0.5",
  padSequences: "int64 [2,2] BigInt64Array 1,2,3,0",
  rewritten: { hasPad: false, model: MODEL_RESULT },
  resident: "Int32Array 5,10,15",
  error: { isScanpadError: true, name: "ScanpadError", code: "invalid-argument", namesTheCause: true },
  model: MODEL_RESULT,
  operators: { Pad: 1, CumSum: 1 },
  node: "float64 [3] Float64Array 6,5,3",
  tensorProto: "string [2] Array é,😀",
};

export const FROM_FILES = { computed: COMPUTED, path: MODEL_RESULT, url: MODEL_RESULT };

export const FROM_THE_WEB = {
  computed: COMPUTED,
  path: MODEL_RESULT,
  url: MODEL_RESULT,
  response: MODEL_RESULT,
  blob: MODEL_RESULT,
};

/** For arrays over any kind of buffer, from any realm. */
export const FROM_VIEWS = {
  cumsum: "Float32Array 1,3,6",
  int64: "BigInt64Array 1,3,6",
  pad: "uint8 [1,5] Uint8ClampedArray 1,1,2,3,3",
  resultOwnsItsMemory: true,
  out: "Int32Array 7,1,3,6,7",
  inPlace: "Int32Array 7,1,3,6,7",
  model: MODEL_RESULT,
};

export const REFUSED_TO_COMPILE = { name: "ScanpadError", code: "unsupported", namesInit: true };
