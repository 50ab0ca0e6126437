// What the demo and the manual's pages share: the fonts, and the theme with its button.
import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";

const THEME_KEY = "scanpad-theme";
const { style } = document.documentElement;

/** A visitor who blocks site data makes `localStorage` throw. Their theme lasts as long as the page. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

function switchTheme(): void {
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  withStorage((storage) => storage.setItem(THEME_KEY, style.colorScheme));
}

withStorage((storage) => {
  style.colorScheme = storage.getItem(THEME_KEY) ?? "";
});
document.querySelector("#theme")?.addEventListener("click", switchTheme);
