// A game in the fragment of an address. It holds the whole game, so the server keeps nothing.

import { FORMAT_VERSION, Unreadable } from "../storage.js";

const TEXT_OPTIONS = ["rules", "list", "mode"];
const VERSIONS = ["1", `${FORMAT_VERSION}`]; // each has only added to the one before
const WON = /^\S+( \S*[a-z]\S*)* 2+( |$)/;
const SEALED = "_"; // begins the turn that won, which is in hexadecimal so that the address does not give it away

const hex = (byte) => byte.toString(16).padStart(2, "0");
const sealed = (text) => SEALED + Array.from(new TextEncoder().encode(text), hex).join("");
const unsealed = (text) => new TextDecoder().decode(Uint8Array.from(text.match(/[\da-f]{2}/g) ?? [], parseByte));
const parseByte = (digits) => parseInt(digits, 16);

/** An address of one view, with a game's options and then more `fields`. */
export function address(view, options, fields) {
  const given = TEXT_OPTIONS.flatMap((name) => (options[name] ? [[name, options[name]]] : []));
  const all = [["v", FORMAT_VERSION], ...given, ...(options.hard ? [["hard", 1]] : []), ...fields];
  return `${location.origin}/#${view}?${new URLSearchParams(all)}`;
}

export const optionsOf = (fields) => ({
  ...Object.fromEntries(TEXT_OPTIONS.map((name) => [name, fields.get(name)])),
  hard: fields.get("hard") === "1",
});

export function linkTo({ game, turns, marks_from: sources = [], ...options }, noSpoilers) {
  return address(game, options, [
    ...(noSpoilers ? [["spoilers", 0]] : []),
    ...sources.map((source) => ["from", source]),
    ...turns.map((turn) => ["turn", WON.test(turn) ? sealed(turn) : turn]),
    ["turns", turns.length], // last, so that a link that was cut short shows it
  ]);
}

/** Only the form is checked here. The server checks the rest, as it does for what is typed. */
export function fromLink(fields) {
  const turns = fields.getAll("turn").map((turn) => (turn.startsWith(SEALED) ? unsealed(turn) : turn));
  const count = parseInt(fields.get("turns"), 10); // a message may run on after the link, as with a full stop
  if (!VERSIONS.includes(fields.get("v")) || count !== turns.length) throw new Unreadable();
  return {
    ...optionsOf(fields),
    hint: fields.get("hint"),
    marks_from: fields.getAll("from"),
    turns,
    noSpoilers: fields.get("spoilers") === "0",
  };
}
