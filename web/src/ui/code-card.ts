import { copyButton } from "./copy.js";
import { card, element, scroller, setChildren } from "./dom.js";

/** Splitting on it leaves plain text at even places and tokens at odd ones. */
const TOKEN =
  /((?:\/\/|#).*|"[^"\n]*"|\b(?:import|from|const|new|true|false)\b|-?\b\d[\d.]*(?:e[-+]?\d+)?n?\b)/;

function tokenClass(token: string): string {
  if (/^[/#]/.test(token)) return "comment";
  if (token.startsWith('"')) return "string";
  return /^[-\d]/.test(token) ? "number" : "keyword";
}

/** A card of highlighted source code with a button that copies it. */
export function codeCard(id: string, title: string): { element: HTMLElement; show(source: string): void } {
  const code = element("code");
  const actions = copyButton("Copy", () => code.textContent);
  return {
    element: card({ id, title, actions }, scroller(`${title} source`, element("pre", {}, code))),
    show(source) {
      const highlight = (text: string, index: number) =>
        index % 2 === 0 ? text : element("span", { class: tokenClass(text) }, text);
      setChildren(code, source.split(TOKEN).map(highlight));
    },
  };
}
