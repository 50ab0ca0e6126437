// Pictures that are the same in every run, and what Pillow, OpenCV and torch make of some of them.
import { createHash } from "node:crypto";

export const FILTERS = [
  "pillow-bilinear",
  "pillow-bicubic",
  "opencv-linear",
  "torch-bilinear",
  "torch-bicubic",
  "pillow-nearest",
  "opencv-nearest",
];

/** Noise in which a quarter of the bytes are 0 or 255, so that a cubic overshoots and alpha meets both ends. */
export function noisyPicture(width, height, channels, seed = 1) {
  const data = new Uint8Array(width * height * channels);
  for (let i = 0, state = seed; i < data.length; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    data[i] = ((state >>> 16) & 3) === 0 ? state >> 31 : state >>> 24;
  }
  return { data, width, height, channels };
}

export const digestOf = (bytes) => createHash("sha256").update(bytes).digest("hex").slice(0, 12);

/**
 * A name, the arguments of `noisyPicture`, the options, and a digest of Python's bytes for each of FILTERS.
 * tests/differential/pictures.test.mjs checks the digests, and prints the right ones where they differ.
 */
// biome-ignore format: two lines a row
export const STORED_RESULTS = [
  ["gray, down", [97, 61, 1], { resize: { width: 40, height: 23 } },
    ["af5169dd4528", "d703f7768d66", "8e6bf821de1c", "89e285a073a5", "8f5cc1e9e338", "f40e6504b370", "a10b68db6539"]],
  ["gray, up", [13, 9, 1], { resize: { width: 50, height: 31 } },
    ["07a0f7ab5a6b", "3fe2ecfe64c5", "bfed2429de3c", "362988e72569", "1d0be9613619", "e7e1895b55e1", "b824684c92cb"]],
  ["RGB, down", [201, 150, 3], { resize: { width: 47, height: 33 } },
    ["08c2aeac53c8", "db8cbe8afba8", "9ede8acf7b21", "ca255fb75933", "547ddffa532c", "9a4ec0fb3ae4", "28fc994c3274"]],
  ["RGB, wider and shorter", [31, 70, 3], { resize: { width: 77, height: 19 } },
    ["62b1d66594ae", "e9e8d9555d73", "69c52a18d16e", "8d30383230bd", "d429001564ec", "ab95b82254d9", "4c6a762c0adf"]],
  ["RGB, halved", [64, 48, 3], { resize: { width: 32, height: 24 } },
    ["87d219f58b86", "6ff342327267", "b428d6288191", "87d219f58b86", "6ff342327267", "5e08455ed2c7", "ebf5e7b830d9"]],
  ["RGBA, down", [120, 83, 4], { resize: { width: 51, height: 37 } },
    ["cd66db3d531f", "b4f250f20b8e", "9036fd97d50d", "57d4d3e2fa9c", "69b71f36bc81", "b5cbb3dc5c27", "572344e21fe5"]],
  ["RGBA, up", [11, 7, 4], { resize: { width: 64, height: 45 } },
    ["ccfda7c9f579", "9d53ca13d0ce", "d2cdbd2a6d0e", "4c28886970f8", "70eac2947b02", "79de07cbd5fa", "b88fb2a70490"]],
  ["RGBA, only the width", [40, 21, 4], { resize: { width: 27, height: 21 } },
    ["4a8c5aeabed2", "13afc794728b", "add02c425e44", "95f0c8d1aeef", "ed9ec42a2c23", "a00124e8f2c1", "b37a61ec88c5"]],
  ["RGBA, only the height", [21, 40, 4], { resize: { width: 21, height: 57 } },
    ["513a6919c4b9", "4f83ccee377c", "6698b357359a", "24ba90721d86", "0490ffb8110b", "954fe85cd368", "7bed9a6f59bf"]],
  ["RGBA, the same size", [9, 5, 4], { resize: { width: 9, height: 5 } },
    ["058704c0a6d2", "058704c0a6d2", "058704c0a6d2", "058704c0a6d2", "058704c0a6d2", "058704c0a6d2", "058704c0a6d2"]],
  ["RGBA to RGB", [160, 90, 4], { resize: { width: 71, height: 40 }, format: "rgb" },
    ["f7e74fc10457", "0f5cb28995ba", "56f7899b2374", "bba7f1d5e447", "cc2ba09e1ad2", "d495974e9956", "b1bb7d4616cc"]],
  ["RGBA to gray", [160, 90, 4], { resize: { width: 71, height: 40 }, format: "gray" },
    ["961c7b165477", "fca5bd4dc723", "cdfe5cb00093", "eae0b2b937ae", "8abd0944ba85", "c83d3936b113", "d796e60b11b2"]],
  ["gray and alpha to RGB", [33, 20, 2], { resize: { width: 17, height: 29 }, format: "rgb" },
    ["789a5101b232", "5452ae7cf7ed", "91e80cda9dfd", "e01082ee66d3", "dfdf027adf31", "1d4f43d1e566", "f6efa92d941e"]],
  ["from one pixel", [1, 1, 3], { resize: { width: 5, height: 4 } },
    ["bf4fe701156f", "bf4fe701156f", "bf4fe701156f", "bf4fe701156f", "bf4fe701156f", "bf4fe701156f", "bf4fe701156f"]],
  ["to two pixels", [300, 200, 3], { resize: { width: 2, height: 1 } },
    ["b7a7482192ae", "01d79580a006", "23f54322a98c", "b7a7482192ae", "01d79580a006", "f5fd7ed740c3", "a86aa717c963"]],
  ["100 times as tall as wide", [3, 300, 3], { resize: { width: 8, height: 70 } },
    ["a47a3bf1ab21", "fe6d309c35b4", "e393e6a75e83", "62566ff4349e", "0cc6433d7296", "de46a01cffcb", "70084232e01a"]],
  ["taller still, which Pillow shortens first", [3, 301, 3], { resize: { width: 8, height: 70 } },
    ["878a5dc01559", "0526b164a013", "16a182f3b256", "50b911db212c", "0af74115a316", "d2c0ecec935b", "70bd3f75e903"]],
  ["wider than a strip", [5000, 3, 4], { resize: { width: 9001, height: 5 } },
    ["fbd272e79a30", "0b585bcef032", "67997671c1fb", "7419c4738062", "afe30725dce1", "d934bc3ba6d3", "5ec5e5eb8a61"]],
  ["more rows than the ring holds", [2, 200, 4], { resize: { width: 8190, height: 2 } },
    ["54d5d18f9781", "6b12296fecff", "0aaa6b0adeb8", "8fecb35568f3", "5c6e5071e8c9", "356f7739afac", "9775b0243263"]],
];
