// The bundled models, all exported by PyTorch.

export interface Example {
  readonly label: string;
  /** In public/models/. */
  readonly folder: string;
  readonly hasExternalData?: true;
  /** What it does, and what its inputs mean. */
  readonly about: string;
  /** Values that show the model off, by input name. */
  readonly values?: Readonly<Record<string, string>>;
  /** Shapes for the whole network's inputs, by name. */
  readonly shapes?: Readonly<Record<string, string>>;
}

export const EXAMPLES: readonly Example[] = [
  {
    label: "F.pad, reflect",
    folder: "pad2d_reflect_ts13",
    about:
      "One call of PyTorch's F.pad, which mirrors a border around each picture. x is a batch of pictures with two channels.",
  },
  {
    label: "Sequence offsets",
    folder: "cu_seqlens_ts17",
    about:
      "Finds where each sequence starts when a batch is laid end to end, as FlashAttention needs. lengths has each one's number of tokens.",
    values: { lengths: "5 3 8 2" },
  },
  {
    label: "Position ids",
    folder: "position_ids_roberta_ts17",
    about:
      "Numbers the tokens of each row from 2, as RoBERTa does. input_ids has a row of tokens for each text, where 1 is padding and gets position 1.",
    values: { input_ids: "0 31 42 17 2 1 1\n0 58 26 93 11 64 2" },
  },
  {
    label: "Top-p mask",
    folder: "top_p_mask_ts17",
    about:
      "Zeroes the unlikely tokens that follow the first 0.9 of probability, and marks them in a mask. probs has their probabilities, largest first.",
    values: { probs: "[[0.5, 0.25, 0.125, 0.0625, 0.0625]]" },
  },
  {
    label: "Integral image",
    folder: "integral_image_ts13",
    about:
      "Gives each place the sum of all pixels above it and to its left. image is a batch of grey pictures, from 0 to 255.",
  },
  {
    label: "Letterbox",
    folder: "letterbox_square_ts13",
    about:
      "Centres a picture on a grey square, and turns it into planes from 0 to 1. image is rows of red, green and blue pixels, from 0 to 255.",
  },
  {
    label: "Style network",
    folder: "style_net_ts11",
    about:
      "A tiny style-transfer network with random weights, which mirrors a border before each convolution. image is a batch of colour pictures, from 0 to 255.",
  },
  {
    label: "Swin network",
    folder: "swin_ts17",
    about:
      "A tiny Swin Transformer with random weights, which pads its grid of patches to whole windows of 4 by 4. pixel_values is a batch of colour pictures.",
    shapes: { pixel_values: "1, 3, 6, 8" },
  },
  {
    label: "Text network",
    folder: "causal_text_conv_external_dynamo",
    about:
      "A tiny text network that counts positions and pads on the left, with its random weights in a second file. input_ids has tokens from 0 to 49, where 1 is padding.",
    hasExternalData: true,
  },
];

async function fetchFile(folder: string, name: string): Promise<File> {
  const response = await fetch(`models/${folder}/${name}`);
  if (!response.ok) throw new Error(`${folder}/${name} did not load: HTTP ${response.status}.`);
  return new File([await response.blob()], name.endsWith(".onnx") ? `${folder}.onnx` : name);
}

/** The model, then its data. */
export function fetchExample({ folder, hasExternalData }: Example): Promise<[File, ...File[]]> {
  const data = hasExternalData ? [fetchFile(folder, "model.onnx.data")] : [];
  return Promise.all([fetchFile(folder, "model.onnx"), ...data]);
}
