// The reader's choices. Those not yet made follow the browser.

import { keep, recallOrNothing } from "./storage.js";

const CHOICES = {
  language: ["en", "zh"],
  theme: ["light", "dark"],
  palette: ["game", "colour-blind"],
  spoilers: ["shown", "hidden", "revealed"], // revealed lasts until the next game
};

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const stored = Object.entries(recallOrNothing("settings"));
const chosen = Object.fromEntries(stored.filter(([name, value]) => CHOICES[name]?.includes?.(value)));
const changes = new EventTarget();

export const settings = {};

export function choose(name, value) {
  if (settings[name] === value) return;
  chosen[name] = value;
  keep("settings", chosen);
  apply(name);
}

export const toggle = (name) =>
  choose(
    name,
    CHOICES[name].find((value) => value !== settings[name]),
  );

export function onSetting(names, listener) {
  for (const name of names) changes.addEventListener(name, listener);
}

function apply(changed) {
  const language = navigator.language.startsWith("zh") ? "zh" : "en";
  const theme = darkSystem.matches ? "dark" : "light";
  Object.assign(settings, { language, theme, palette: "game", spoilers: "shown" }, chosen);
  Object.assign(document.documentElement.dataset, { theme: settings.theme, palette: settings.palette });
  if (changed) changes.dispatchEvent(new Event(changed));
}

darkSystem.addEventListener("change", () => apply("theme"));
apply();
