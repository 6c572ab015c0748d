import { recall } from "./storage.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function applyTheme() {
  document.documentElement.dataset.theme = recall("theme") ?? (systemIsDark.matches ? "dark" : "light");
}

systemIsDark.addEventListener("change", applyTheme);
