import { copyButton } from "./copy.js";
import { type Child, card, element, scroller, setChildren } from "./dom.js";

/** Splitting on it leaves plain text at even places and tokens at odd ones. */
const TOKEN =
  /((?:\/\/|#).*|"[^"\n]*"|\b(?:import|from|const|new|true|false)\b|-?\b\d[\d.]*(?:e[-+]?\d+)?n?\b)/;

function tokenClass(token: string): string {
  if (/^[/#]/.test(token)) return "comment";
  if (token.startsWith('"')) return "string";
  return /^[-\d]/.test(token) ? "number" : "keyword";
}

function highlighted(source: string): Child {
  return source
    .split(TOKEN)
    .map((text, index) => (index % 2 === 0 ? text : element("span", { class: tokenClass(text) }, text)));
}

export interface CodeBlock {
  readonly element: HTMLElement;
  show(source: string): void;
}

/** A few lines of code, or with `format` of something else, beside a button that copies them. */
export function snippet(
  id: string,
  label: string,
  format: (source: string) => Child = highlighted,
): CodeBlock {
  const code = element("code", { id });
  const copy = copyButton("Copy", () => code.textContent);
  return {
    element: element("div", { class: "snippet" }, scroller(label, element("pre", {}, code)), copy),
    show: (source) => setChildren(code, format(source)),
  };
}

/** A card of highlighted source code with a button that copies it. */
export function codeCard(id: string, title: string): CodeBlock {
  const code = element("code");
  const actions = copyButton("Copy", () => code.textContent);
  return {
    element: card({ id, title, actions }, scroller(`${title} source`, element("pre", {}, code))),
    show: (source) => setChildren(code, highlighted(source)),
  };
}
