// What every call must know of a picture's `format`, so as not to misread its data.

/** The picture's `format` in capitals, or "" if it has none. */
export function formatNameOf(image: unknown): string {
  const format = (image as { format?: unknown } | undefined)?.format;
  return typeof format === "string" ? format.toUpperCase() : "";
}

/** Whether this is NV21 or one of WebCodecs' names for YUV, from I420 to I444AP12. */
export const isYuv = (name: string): boolean => /^(NV12|NV21|I4(20|22|44)A?(P1[02])?)$/.test(name);

/** The channels that a picture of interleaved pixels has unless it says otherwise. */
export const defaultChannels = (name: string): number => (name === "RGB" || name === "BGR" ? 3 : 4);
