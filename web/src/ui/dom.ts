// Builds DOM nodes. Strings always become text nodes, so no text is ever read as markup.

export type Child = Node | string | false | undefined | readonly Child[];

/** `true` sets an empty attribute; `false` and `undefined` leave it out. */
type Attributes = Record<string, string | number | boolean | undefined>;

function nodesOf(child: Child): (Node | string)[] {
  if (child === false || child === undefined) return [];
  return typeof child === "string" || child instanceof Node ? [child] : child.flatMap(nodesOf);
}

export function setChildren(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...nodesOf(children));
}

function populate<Target extends Element>(target: Target, attributes: Attributes, children: Child[]): Target {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) target.setAttribute(name, value === true ? "" : `${value}`);
  }
  setChildren(target, children);
  return target;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return populate(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const control = element("button", { type: "button", class: "button", ...attributes }, label);
  control.addEventListener("click", onClick);
  return control;
}

/** A box that may overflow, and that the keyboard can then scroll. */
export function scroller(label: string, ...children: Child[]): HTMLElement {
  return element("div", { class: "scroller", role: "group", "aria-label": label, tabindex: 0 }, children);
}

/** A panel under a heading. `actions` stand at the heading's other end. */
export function card(options: { id: string; title: string; actions?: Child }, ...body: Child[]): HTMLElement {
  const heading = element(
    "div",
    { class: "card-heading" },
    element("h2", {}, options.title),
    options.actions,
  );
  return element("section", { class: "card", id: options.id }, heading, body);
}

/** A table whose rows each start with their heading. */
export function table(columns: readonly string[], rows: readonly (readonly Child[])[]): HTMLTableElement {
  const row = ([heading, ...cells]: readonly Child[]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, heading),
      cells.map((cell) => element("td", {}, cell)),
    );
  const headings = columns.map((column) => element("th", { scope: "col" }, column));
  const head = element("thead", {}, element("tr", {}, headings));
  return element("table", { class: "table" }, head, element("tbody", {}, rows.map(row)));
}
