// Puts the README, the manual and the licences into the site, as pages under docs/.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Plugin } from "vite";
import { renderMarkdown } from "./markdown.js";
import { readText, root } from "./project.js";
import { TARBALL } from "./tarball.js";

/** Vite builds this template once. Each page of the manual is a copy with the `{{fields}}` filled in. */
export const PAGE_TEMPLATE = "docs/page.html";

/** Vite's own list of licences misses what only a worker imports. */
const BUNDLED = [
  "@dagrejs/dagre",
  "@dagrejs/graphlib",
  "@fontsource-variable/inter",
  "@fontsource-variable/jetbrains-mono",
];

/** Follows the README's first paragraph. src/manual.ts adds the commands. */
const FROM_SITE = `<div id="from-site" class="group"><p>To install it from this site, run these commands in your project.
They save <a href="../${TARBALL}">${TARBALL}</a> there. Keep that file, so that <code>npm ci</code> finds it.</p></div>`;

function licences(): string {
  const quoted = (name: string, path: string) => `## ${name}\n\n\`\`\`text\n${readText(path)}\n\`\`\``;
  return [
    "# Licences",
    quoted("scanpad", "LICENSE"),
    readText("NOTICES.md").replace(/^#+ /gm, "#$&"),
    ...BUNDLED.map((name) => quoted(name, `web/node_modules/${name}/LICENSE`)),
  ].join("\n\n");
}

/** The site's name for each file of the project that it holds, in the README's order. Pages that it does not link come last. */
function siteNames(): Map<string, string> {
  const readme = readText("README.md");
  const place = (path: string) => readme.lastIndexOf(`(${path})`) >>> 0;
  const paths = [...readdirSync(join(root, "docs")).map((name) => `docs/${name}`), "CHANGELOG.md"].sort(
    (a, b) => place(a) - place(b),
  );
  return new Map([
    ["README.md", "index.html"],
    ...paths.map((path) => [path, posix.basename(path).toLowerCase().replace(/\.md$/, ".html")] as const),
    ["NOTICES.md", "licenses.html"],
    ["LICENSE", "licenses.html"],
  ]);
}

function renderPage(path: string, names: ReadonlyMap<string, string>): { title: string; body: string } {
  const markdown = path === "NOTICES.md" ? licences() : readText(path);
  const body = renderMarkdown(markdown, (target) => names.get(posix.join(posix.dirname(path), target)));
  const heading = body.match(/<h1.*?>(.*?)<\/h1>/)?.[1]?.replace(/<.*?>/g, "");
  if (path === "README.md") return { title: "Overview", body: body.replace("</p>", `$&${FROM_SITE}`) };
  return { title: heading ?? path, body };
}

export const docsPages: Plugin = {
  name: "docs-pages",
  enforce: "post",
  generateBundle(_options, bundle) {
    const built = bundle[PAGE_TEMPLATE];
    if (built?.type !== "asset") throw new Error(`${PAGE_TEMPLATE} was not built`);
    delete bundle[PAGE_TEMPLATE];
    const emit = (name: string, source: string | Uint8Array) =>
      this.emitFile({ type: "asset", fileName: `docs/${name}`, source });

    const names = siteNames();
    const pages = [];
    for (const [path, name] of names) {
      if (path.endsWith(".md")) pages.push({ name, ...renderPage(path, names) });
      else if (path.startsWith("docs/")) emit(name, readFileSync(join(root, path)));
    }
    for (const page of pages) {
      const links = pages.map(
        ({ name, title }) =>
          `<a href="${name}"${name === page.name ? ' aria-current="page"' : ""}>${title}</a>`,
      );
      const fields: Record<string, string> = { ...page, contents: links.join("\n") };
      emit(
        page.name,
        `${built.source}`.replace(/\{\{(\w+)\}\}/g, (_, field) => fields[field] ?? ""),
      );
    }
  },
};
