// Shows the view that the address names. Each view is loaded and built on its first visit.
import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import { readAddress } from "./address.js";
import { messageOf } from "./errors.js";
import { element } from "./ui/dom.js";
import type { View } from "./ui/view.js";

const MODULES = {
  playground: () => import("./playground/view.js"),
  image: () => import("./image/view.js"),
  model: () => import("./model/view.js"),
  speed: () => import("./speed/view.js"),
};
type ViewName = keyof typeof MODULES;

const views = new Map<ViewName, Promise<View>>();

function requestedView(): ViewName {
  const { view } = readAddress();
  return Object.hasOwn(MODULES, view) ? (view as ViewName) : "playground";
}

async function createView(name: ViewName): Promise<View> {
  try {
    return (await MODULES[name]()).createView();
  } catch (error) {
    views.delete(name);
    const message = `This view could not start: ${messageOf(error)}`;
    return { element: element("p", { class: "error", role: "alert" }, message) };
  }
}

async function showRequestedView(): Promise<void> {
  const name = requestedView();
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
  const pending = views.get(name) ?? createView(name);
  views.set(name, pending);
  const view = await pending;
  if (name !== requestedView()) return;
  if (!view.element.isConnected) document.querySelector("main")?.replaceChildren(view.element);
  view.onShow?.(readAddress().parameters);
}

function switchTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

document.querySelector("#theme")?.addEventListener("click", switchTheme);
addEventListener("hashchange", showRequestedView);
void showRequestedView();
