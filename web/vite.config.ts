import { createRequire } from "node:module";
import { defineConfig, type Plugin } from "vite";
import { docsPages, PAGE_TEMPLATE } from "./site/docs.js";
import { TARBALL, tarball } from "./site/tarball.js";

/** Resolves through the package's `exports`, so the page can reach nothing but the public entries. */
const fromPackage = createRequire(new URL("../package.json", import.meta.url));

/** Forbids the built page any request to another host. Hot reloading needs a looser policy. */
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

export default defineConfig({
  base: "./",
  appType: "mpa",
  plugins: [ownHostOnly, docsPages, tarball],
  define: { TARBALL: JSON.stringify(TARBALL) },
  resolve: {
    alias: ["scanpad", "scanpad/onnx", "scanpad/rewrite"].map((entry) => ({
      find: new RegExp(`^${entry}$`),
      replacement: fromPackage.resolve(entry),
    })),
  },
  server: { fs: { allow: [".", "../dist"] } },
  worker: { format: "es" },
  build: {
    // The first versions with light-dark(), which the style sheets use.
    cssTarget: ["chrome123", "firefox121", "safari17.5"],
    assetsInlineLimit: 0,
    // Packing takes most of the build, and that needs no warning.
    rolldownOptions: { input: ["index.html", PAGE_TEMPLATE], checks: { bundlerTimings: false } },
  },
});
