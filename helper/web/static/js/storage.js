// What the browser keeps between visits, each item stamped with the version of its format.

import { fromVersion1 } from "./migrations.js";

export const FORMAT_VERSION = 2;

/** Where an item is kept: for every tab, or for this one alone. */
export const [EVERY_TAB, THIS_TAB] = ["localStorage", "sessionStorage"];

export class Unreadable extends Error {}

const keyOf = (name) => `handle-helper.${name}`;

/** The item as it is stored, or null. It differs from before if another tab has written since. */
export function storedText(name, area = EVERY_TAB) {
  try {
    return window[area].getItem(keyOf(name));
  } catch {
    return null; // the browser forbids storage
  }
}

/** Undefined if nothing is kept. Throws Unreadable for what is damaged, or from a later release. */
export function recall(name, area) {
  const text = storedText(name, area);
  if (text === null) return undefined;
  try {
    const { version, data } = JSON.parse(text);
    if (version === FORMAT_VERSION && data.constructor === Object) return data;
    if (version === 1 && data.constructor === Object) return fromVersion1(name, data, recallOrNothing);
  } catch {
    // as unreadable as a wrong version
  }
  throw new Unreadable();
}

/** For what is no loss: anything unreadable is as good as nothing. */
export function recallOrNothing(name) {
  try {
    return recall(name) ?? {};
  } catch {
    return {};
  }
}

export const keep = (name, data, area) => store(name, JSON.stringify({ version: FORMAT_VERSION, data }), area);

export const forget = (name, area) => store(name, null, area);

/** Copies an item that cannot be read to where the next one will not overwrite it. */
export const setAside = (name, area) => store(`${name}.unread`, storedText(name, area), area);

export function onKeptElsewhere(name, listener) {
  addEventListener("storage", ({ key }) => key === keyOf(name) && listener());
  addEventListener("pageshow", ({ persisted }) => persisted && listener()); // a frozen page hears nothing
}

function store(name, text, area = EVERY_TAB) {
  try {
    if (text === null) window[area].removeItem(keyOf(name));
    else window[area].setItem(keyOf(name), text);
  } catch {
    // Full or forbidden: the page works on, and forgets.
  }
}
