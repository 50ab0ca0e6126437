import { type Child, element } from "./dom.js";

export interface View {
  readonly element: HTMLElement;
  /** Called whenever the address changes to one of this view. */
  onShow?(parameters: URLSearchParams): void;
  /** Takes the files that are dropped while this view is shown. */
  onFiles?(files: File[]): void;
}

export function viewFrame(text: { id: string; title: string; lead: string }, ...body: Child[]): HTMLElement {
  const intro = element(
    "div",
    { class: "intro" },
    element("h1", {}, text.title),
    element("p", {}, text.lead),
  );
  return element("div", { class: "view", "data-view": text.id }, intro, body);
}
