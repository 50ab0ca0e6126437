import { element } from "../ui/dom.js";
import type { Picture } from "./picture.js";

/** A part of the image view. */
export interface PictureCard {
  readonly element: HTMLElement;
  show(picture: Picture): void;
}

/** Pixels added on each side. A negative amount crops. */
export type Margins = Record<"top" | "right" | "bottom" | "left", number>;

/** A narrower picture is enlarged on screen, and keeps its square pixels. */
const SHARP_BELOW = 120;

export interface PictureFrame {
  readonly element: HTMLElement;
  /** Outlines what lies inside `margins`. */
  show(picture: ImageData, margins: Margins): void;
}

/** A canvas that takes the picture's size, so that each of its pixels is one of the result's. */
export function pictureFrame(label: string): PictureFrame {
  const canvas = element("canvas", { role: "img", "aria-label": label });
  const outline = element("div", { class: "outline" });
  return {
    element: element("div", { class: "frame" }, canvas, outline),
    show(picture, { top, right, bottom, left }) {
      const { width, height } = picture;
      Object.assign(canvas, { width, height });
      canvas.style.setProperty("--aspect", `${width / height}`);
      canvas.style.imageRendering = width < SHARP_BELOW ? "pixelated" : "";
      canvas.getContext("2d")?.putImageData(picture, 0, 0);
      const shares = [top / height, right / width, bottom / height, left / width];
      outline.style.inset = shares.map((share) => `${100 * Math.max(share, 0)}%`).join(" ");
    },
  };
}
