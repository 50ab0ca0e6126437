// The script of the manual's pages. Only the browser knows the address that the site is served from.
import { installSnippet } from "./first-steps.js";

document.querySelector("#from-site")?.append(installSnippet(new URL("..", location.href).href));
