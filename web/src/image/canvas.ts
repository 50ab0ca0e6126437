import { element } from "../ui/dom.js";

/** A narrower picture is enlarged on screen, and keeps its square pixels. */
const SHARP_BELOW = 120;

export function pictureCanvas(label: string): HTMLCanvasElement {
  return element("canvas", { role: "img", "aria-label": label });
}

/** Sizes the canvas to the picture, so that each of its pixels is one of the result's. */
export function showPicture(canvas: HTMLCanvasElement, picture: ImageData): void {
  canvas.width = picture.width;
  canvas.height = picture.height;
  canvas.style.setProperty("--aspect", `${picture.width / picture.height}`);
  canvas.style.imageRendering = picture.width < SHARP_BELOW ? "pixelated" : "";
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
}

/** Wraps `draw` so that any number of calls before the next frame draw once. */
export function oncePerFrame(draw: () => void): () => void {
  let frame = 0;
  return () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  };
}
