// A game in the fragment of an address. It holds the whole game, so the server keeps nothing.

import { FORMAT_VERSION, Unreadable } from "../storage.js";

export function linkTo({ game, mode, hard, hint, turns }, noSpoilers) {
  const fields = new URLSearchParams({ v: FORMAT_VERSION });
  if (mode !== "pinyin") fields.set("mode", mode);
  if (hard) fields.set("hard", 1);
  if (hint) fields.set("hint", hint);
  if (noSpoilers) fields.set("spoilers", 0);
  for (const turn of turns) fields.append("turn", turn);
  fields.set("turns", turns.length); // last, so that a link that was cut short shows it
  return `${location.origin}/#${game}?${fields}`;
}

/** Only the form is checked here. The server checks the rest, as it does for what is typed. */
export function fromLink(fields) {
  const turns = fields.getAll("turn");
  if (fields.get("v") !== `${FORMAT_VERSION}` || fields.get("turns") !== `${turns.length}`) throw new Unreadable();
  return {
    mode: fields.get("mode") ?? "pinyin",
    hard: fields.get("hard") === "1",
    hint: fields.get("hint") ?? "",
    turns,
    noSpoilers: fields.get("spoilers") === "0",
  };
}
