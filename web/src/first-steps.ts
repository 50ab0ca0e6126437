// How to get the library from this site, and a first call.
import { installCommands } from "./install.js";
import { snippet } from "./ui/code-card.js";

/** The package's file name, which the build fills in. */
declare const TARBALL: string;

const EXAMPLE = `import { cumsum } from "scanpad";
cumsum([1, 2, 3]); // => [1, 3, 6]`;

/** `site` is the address of the demo page. */
export function installSnippet(site: string): HTMLElement {
  const install = snippet("install", "The commands that install it", String);
  install.show(installCommands(new URL(TARBALL, site)));
  return install.element;
}

export function firstSteps(): HTMLElement[] {
  const example = snippet("first-example", "A first example");
  example.show(EXAMPLE);
  return [installSnippet(location.href), example.element];
}
