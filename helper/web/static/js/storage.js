// What the browser keeps between visits, each item stamped with the version of its format.

export const FORMAT_VERSION = 1;

export class Unreadable extends Error {}

/** Undefined if nothing is kept. Throws Unreadable for what is damaged, or from another release. */
export function recall(name) {
  let text;
  try {
    text = localStorage.getItem(`handle-helper.${name}`);
  } catch {
    return undefined; // the browser forbids storage
  }
  if (text === null) return undefined;
  try {
    const { version, data } = JSON.parse(text);
    if (version === FORMAT_VERSION && data?.constructor === Object) return data;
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

export function keep(name, data) {
  try {
    localStorage.setItem(`handle-helper.${name}`, JSON.stringify({ version: FORMAT_VERSION, data }));
  } catch {
    // Full or forbidden: the page works on, and forgets.
  }
}
