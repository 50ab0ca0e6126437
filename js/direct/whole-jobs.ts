export { type PaddedImage, type PadImageOptions, padImage } from "./image.js";
export { type PaddedSequences, type PadSequencesOptions, padSequences } from "./sequences.js";
