// How to get the library from this site, and a first call.
import { installCommands } from "./install.js";
import { snippet } from "./ui/code-card.js";

/** The package's file name, which the build fills in. */
declare const TARBALL: string;

const EXAMPLE = `import { cumsum } from "scanpad";
cumsum([1, 2, 3]); // => [1, 3, 6]`;

export function firstSteps(): HTMLElement[] {
  const install = snippet("install", "The commands that install it", String);
  const example = snippet("first-example", "A first example");
  install.show(installCommands(new URL(TARBALL, location.href)));
  example.show(EXAMPLE);
  return [install.element, example.element];
}
