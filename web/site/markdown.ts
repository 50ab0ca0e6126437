// Renders a page of the manual, with the anchors that GitHub would give its headings.
import { Marked } from "marked";

/** `relink` gives the site's address for a path that the page names, or none if the site lacks that file. */
export function renderMarkdown(markdown: string, relink: (path: string) => string | undefined): string {
  const anchors = new Map<string, number>();

  function anchorFor(heading: string): string {
    const anchor = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
    const earlier = anchors.get(anchor) ?? 0;
    anchors.set(anchor, earlier + 1);
    return earlier > 0 ? `${anchor}-${earlier}` : anchor;
  }

  const marked = new Marked({
    walkTokens(token) {
      if ((token.type !== "link" && token.type !== "image") || /^(#|\w+:)/.test(token.href)) return;
      const [path = "", anchor] = token.href.split("#");
      const address = relink(path);
      token.href = address && anchor ? `${address}#${anchor}` : (address ?? "");
    },
    renderer: {
      heading({ depth, text, tokens }) {
        return `<h${depth} id="${anchorFor(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
      link({ href, tokens }) {
        return href === "" && this.parser.parseInline(tokens);
      },
    },
  });
  // These scroll sideways on a phone, which the keyboard can do only with what it can focus.
  return marked.parse(markdown, { async: false }).replace(/<(pre|table)>/g, '<$1 tabindex="0">');
}
