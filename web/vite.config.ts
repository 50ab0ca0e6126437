import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defineConfig, type Plugin } from "vite";

/** Resolves through the package's `exports`, so the page can reach nothing but the public entries. */
const fromPackage = createRequire(new URL("../package.json", import.meta.url));

/** Has the browser hold the built page to its own host. Hot reloading needs a looser policy. */
const ownHostOnly: Plugin = {
  name: "own-host-only",
  apply: "build",
  transformIndexHtml: () => [
    {
      tag: "meta",
      attrs: {
        "http-equiv": "Content-Security-Policy",
        content: "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'",
      },
    },
  ],
};

const BUNDLED = [
  "@dagrejs/dagre",
  "@dagrejs/graphlib",
  "@fontsource-variable/inter",
  "@fontsource-variable/jetbrains-mono",
];

/** Vite's own list of licences misses what only a worker imports. */
const licences: Plugin = {
  name: "licences",
  generateBundle() {
    const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");
    const packages = BUNDLED.map((name) => `# ${name}\n\n${read(`node_modules/${name}/LICENSE`)}`);
    const source = [`# scanpad\n\n${read("../LICENSE")}`, read("../NOTICES.md"), ...packages].join("\n");
    this.emitFile({ type: "asset", fileName: "licenses.md", source });
  },
};

export default defineConfig({
  base: "./",
  appType: "mpa",
  plugins: [ownHostOnly, licences],
  resolve: {
    alias: ["scanpad", "scanpad/onnx"].map((entry) => ({
      find: new RegExp(`^${entry}$`),
      replacement: fromPackage.resolve(entry),
    })),
  },
  server: { fs: { allow: [".", "../dist"] } },
  worker: { format: "es" },
  build: {
    // The first versions with light-dark(), which the theme button needs to be left as it is.
    cssTarget: ["chrome123", "firefox121", "safari17.5"],
    assetsInlineLimit: 0,
  },
});
