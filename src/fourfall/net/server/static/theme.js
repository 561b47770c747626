// The switch between the light theme and the dark one. The browser keeps the choice.

import { keep, recall } from "./memory.js";

const root = document.documentElement, button = document.getElementById("theme");

function show(isDark) {
  root.dataset.theme = isDark ? "dark" : "light";
  button.setAttribute("aria-checked", isDark);
  const ground = getComputedStyle(root).getPropertyValue("--background");
  document.querySelector("meta[name=theme-color]").content = ground;
}

button.addEventListener("click", () => {
  show(root.dataset.theme !== "dark");
  keep("theme", root.dataset.theme);
});
show(recall("theme") === "dark");
