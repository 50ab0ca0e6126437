// Shows the view that the address names. Each view is loaded and built on its first visit.
import { readAddress, returnOnClick } from "./address.js";
import { messageOf } from "./errors.js";
import { firstSteps } from "./first-steps.js";
import { element } from "./ui/dom.js";
import { acceptDrops, namesOf } from "./ui/files.js";
import { clearStatus, showStatus } from "./ui/status.js";
import type { View } from "./ui/view.js";

const VIEWS = {
  playground: { title: "Playground", load: () => import("./playground/view.js") },
  image: { title: "Image", load: () => import("./image/view.js") },
  model: { title: "Model", load: () => import("./model/view.js") },
  speed: { title: "Speed", load: () => import("./speed/view.js") },
};
type ViewName = keyof typeof VIEWS;

const views = new Map<ViewName, Promise<View>>();
const links = document.querySelectorAll<HTMLAnchorElement>('nav a[href^="#"]');
const main = document.querySelector("main");
let shownName: ViewName | undefined;

function requestedView(): ViewName {
  const { view } = readAddress();
  return Object.hasOwn(VIEWS, view) ? (view as ViewName) : "playground";
}

async function createView(name: ViewName): Promise<View> {
  try {
    return (await VIEWS[name].load()).createView();
  } catch (error) {
    views.delete(name);
    const message = `This view could not start: ${messageOf(error)}`;
    return { element: element("p", { class: "error", role: "alert" }, message) };
  }
}

/** Updates the title and the links, and shows a loading message until the view's code has arrived. */
function announce(name: ViewName): void {
  const { title } = VIEWS[name];
  document.title = `${title} · scanpad`;
  for (const link of links) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  clearStatus();
  main?.replaceChildren(element("p", { class: "loading", role: "status" }, `Loading the ${title} view…`));
}

async function showRequestedView(): Promise<void> {
  const name = requestedView();
  if (name !== shownName) announce(name);
  shownName = name;
  const pending = views.get(name) ?? createView(name);
  views.set(name, pending);
  const view = await pending;
  if (name !== requestedView()) return;
  if (!view.element.isConnected) main?.replaceChildren(view.element);
  view.onShow?.(readAddress().parameters);
}

async function handOver(files: File[]): Promise<void> {
  const view = await views.get(requestedView());
  if (view?.onFiles) return view.onFiles(files);
  const advice = "Drop a model on the Model view, or a picture on the Image view.";
  showStatus("failed", `This view cannot open ${namesOf(files) || "that"}. ${advice}`);
}

document.querySelector("#first-steps")?.append(...firstSteps());
for (const link of links) returnOnClick(link);
acceptDrops(handOver);
addEventListener("hashchange", showRequestedView);
void showRequestedView();
