// The bundled models, all exported by PyTorch.

export interface Example {
  readonly label: string;
  /** In public/models/. */
  readonly folder: string;
  readonly hasExternalData?: true;
  /** Values that show the model off, by input name. */
  readonly values?: Readonly<Record<string, string>>;
}

export const EXAMPLES: readonly Example[] = [
  { label: "F.pad, reflect", folder: "pad2d_reflect_ts13" },
  { label: "Sequence offsets", folder: "cu_seqlens_ts17", values: { lengths: "5 3 8 2" } },
  {
    label: "Position ids",
    folder: "position_ids_roberta_ts17",
    values: { input_ids: "0 31 42 17 2 1 1\n0 58 26 93 11 64 2" },
  },
  {
    label: "Top-p mask",
    folder: "top_p_mask_ts17",
    values: { probs: "[[0.5, 0.25, 0.125, 0.0625, 0.0625]]" },
  },
  { label: "Integral image", folder: "integral_image_ts13" },
  { label: "Letterbox", folder: "letterbox_square_ts13" },
  { label: "Style network", folder: "style_net_ts11" },
  { label: "Swin network", folder: "swin_ts17" },
  { label: "Text network", folder: "causal_text_conv_external_dynamo", hasExternalData: true },
];

async function fetchFile(folder: string, name: string): Promise<File> {
  const response = await fetch(`models/${folder}/${name}`);
  if (!response.ok) throw new Error(`The example ${folder}/${name} did not load: HTTP ${response.status}.`);
  return new File([await response.blob()], name.endsWith(".onnx") ? `${folder}.onnx` : name);
}

export function fetchExample({ folder, hasExternalData }: Example): Promise<File[]> {
  const names = hasExternalData ? ["model.onnx", "model.onnx.data"] : ["model.onnx"];
  return Promise.all(names.map((name) => fetchFile(folder, name)));
}
