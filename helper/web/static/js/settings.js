// The reader's choices, the same in every tab. Those not yet made follow the browser.

import { keep, onKeptElsewhere, recallOrNothing } from "./storage.js";

const CHOICES = {
  language: ["en", "zh"],
  theme: ["light", "dark"],
  palette: ["game", "colour-blind"],
  spoilers: ["shown", "hidden"],
  strict: ["off", "on"],
  any_word: ["off", "on"],
};

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();
let chosen;

export const settings = {};

export function choose(name, value) {
  if (settings[name] === value) return;
  chosen[name] = value;
  keep("settings", chosen);
  apply();
}

export function toggle(name) {
  const other = CHOICES[name].find((value) => value !== settings[name]);
  choose(name, other);
}

export function onSetting(names, listener) {
  for (const name of names) changes.addEventListener(name, listener);
}

function recallChoices() {
  const kept = Object.entries(recallOrNothing("settings"));
  chosen = Object.fromEntries(kept.filter(([name, value]) => CHOICES[name]?.includes?.(value)));
  apply();
}

function apply() {
  const before = { ...settings };
  const language = navigator.language.startsWith("zh") ? "zh" : "en";
  const theme = darkSystem.matches ? "dark" : "light";
  for (const [name, [usual]] of Object.entries(CHOICES)) settings[name] = usual;
  Object.assign(settings, { language, theme }, chosen);
  Object.assign(document.documentElement.dataset, { theme: settings.theme, palette: settings.palette });
  for (const name in settings) if (settings[name] !== before[name]) changes.dispatchEvent(new Event(name));
}

darkSystem.addEventListener("change", apply);
onKeptElsewhere("settings", recallChoices);
recallChoices();
