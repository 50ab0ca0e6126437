// How to get the library from this very site, and a first call.
import { snippet } from "./ui/code-card.js";

/** The package's file name, which the build fills in. */
declare const TARBALL: string;

const EXAMPLE = `import { cumsum } from "scanpad";
cumsum([1, 2, 3]); // => [1, 3, 6]`;

export function firstSteps(): HTMLElement[] {
  const install = snippet("install", "The command that installs it", String);
  const example = snippet("first-example", "A first example");
  // From version 12, npm takes a package from an address only when it is told to.
  install.show(`npm install ${new URL(TARBALL, location.href)} --allow-remote=root`);
  example.show(EXAMPLE);
  return [install.element, example.element];
}
