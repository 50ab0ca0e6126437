// The pictures to work on: one drawn here, or the visitor's own.

type Context = OffscreenCanvasRenderingContext2D;

const WIDTH = 640;
const HEIGHT = 440;
const HORIZON = 300;

/** The longer side of `Picture.preview` at most, so that the sliders stay smooth. */
const PREVIEW_SIDE = 800;
/** A larger picture is scaled down as it is read, since a canvas of its size may stay blank. */
const MAX_FULL = { side: 16_384, pixels: 64e6 };

export interface Picture {
  /** The size of the file's picture. */
  readonly width: number;
  readonly height: number;
  /** Its pixels as they are, unless it is beyond MAX_FULL. */
  readonly full: ImageData;
  /** A small copy for the five modes. */
  readonly preview: ImageData;
  readonly hasTransparency: boolean;
}

function paint(width: number, height: number, draw: (context: Context) => void): ImageData {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser has no 2D canvas.");
  draw(context);
  return context.getImageData(0, 0, width, height);
}

function fill(context: Context, style: string | CanvasGradient, path: string): void {
  context.fillStyle = style;
  context.fill(new Path2D(path));
}

function band(context: Context, top: number, bottom: number, colours: string[]): void {
  const gradient = context.createLinearGradient(0, top, 0, bottom);
  for (const [index, colour] of colours.entries())
    gradient.addColorStop(index / (colours.length - 1), colour);
  fill(context, gradient, `M0 ${top}H${WIDTH}V${bottom}H0Z`);
}

const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

function drawLandscape(context: Context): void {
  band(context, 0, HORIZON, ["#27306e", "#7a4a9e", "#ee7b83", "#ffd08a"]);
  for (let star = 1; star <= 36; star++) {
    fill(
      context,
      "#ffffffb0",
      disc(((star * star * 37) % 620) + 10, ((star * 53) % 110) + 8, 1 + (star % 3) / 2),
    );
  }
  fill(context, "#fff3c440", disc(545, 205, 84));
  fill(context, "#fff3c4", disc(545, 205, 58));
  fill(context, "#8a56a0", `M0 150L70 196L170 150L290 250L350 222L470 ${HORIZON}H0Z`);
  fill(context, "#4a3480", `M0 236L60 214L130 262L200 232L330 ${HORIZON}H0Z`);
  band(context, HORIZON, HEIGHT, ["#2f9db4", "#173f73"]);
  for (let ripple = 0; ripple < 7; ripple++) {
    const half = 62 - ripple * 7;
    fill(
      context,
      "#ffe9b0c0",
      `M${545 - half + (ripple % 2) * 12} ${310 + ripple * 19}h${2 * half}v5h${-2 * half}Z`,
    );
  }
}

function drawLighthouse(context: Context): void {
  fill(context, "#1c1b3a", "M0 350Q70 322 130 356Q170 384 196 440H0Z");
  fill(context, "#fffaf0", "M44 346L56 190H88L100 346Z");
  fill(context, "#e5484d", "M53.7 220H90.3L92.6 250H51.4ZM49 282H95L97.3 312H46.7ZM50 164L72 142L94 164Z");
  fill(context, "#ffe066", "M58 164H86V184H58Z");
  fill(context, "#1c1b3a", "M48 184H96V192H48Z");
}

function drawBoat(context: Context): void {
  fill(context, "#fffaf0", "M372 244V366H296Z");
  fill(context, "#ffc53d", "M380 270L428 366H380Z");
  fill(context, "#e5484d", "M288 374H438L414 398H308Z");
}

/** No two sides are alike and there is lettering, so a mirrored copy cannot pass for a shifted one. */
export function builtInPicture(): Picture {
  const full = paint(WIDTH, HEIGHT, (context) => {
    drawLandscape(context);
    drawLighthouse(context);
    drawBoat(context);
    context.fillStyle = "#ffffff";
    context.font = "bold 84px sans-serif";
    context.fillText("Pad", 24, 92);
  });
  return { width: WIDTH, height: HEIGHT, full, preview: full, hasTransparency: false };
}

/** The bitmap's pixels, scaled by `scale` if that is below 1. */
function drawScaled(bitmap: ImageBitmap, scale: number): ImageData {
  const scaled = (side: number) => Math.max(1, Math.round(side * Math.min(scale, 1)));
  const [width, height] = [scaled(bitmap.width), scaled(bitmap.height)];
  return paint(width, height, (context) => {
    context.imageSmoothingQuality = "high";
    context.drawImage(bitmap, 0, 0, width, height);
  });
}

function hasTransparency({ data }: ImageData): boolean {
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] !== 255) return true;
  return false;
}

export async function readPicture(file: File): Promise<Picture> {
  // Python and the manual ignore a file's colour profile, and the letterbox must give their pixels.
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new Error(`This browser cannot read ${file.name} as a picture. Try a PNG, JPEG or WebP file.`);
  });
  const { width, height } = bitmap;
  const longer = Math.max(width, height);
  const fullScale = Math.min(MAX_FULL.side / longer, Math.sqrt(MAX_FULL.pixels / (width * height)));
  const full = drawScaled(bitmap, fullScale);
  const preview = drawScaled(bitmap, PREVIEW_SIDE / longer);
  bitmap.close();
  return { width, height, full, preview, hasTransparency: hasTransparency(full) };
}
