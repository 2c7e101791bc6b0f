// A game as a value: which one it is, where it comes from, its options, its rows, and its hints in their places.

import { asClue, hasWon, tilesAtOdds, TYPED, written } from "./row.js";

export const USUAL = { rules: "web", mode: "pinyin", list: "today", hard: false };

/**
 * A game that has not begun. Its `source` is "typed", "screenshot", "link", "companion", "practice" or "challenge".
 * It is `veiled` if it came finished, so that its last guess is a spoiler. Its `notes` say what help the player has
 * taken, and last as long as its `id`.
 */
export const begun = (source) => ({ ...identity(), source, rows: [], hints: [] });

const identity = () => ({ id: Math.random().toString(36).slice(2), veiled: false, notes: {} });

export const isBlank = ({ rows, hints }) => !rows.length && !hints.length;

/** The rows before the one that won. */
export const beforeWin = (rows) => (rows.some(hasWon) ? rows.slice(0, rows.findIndex(hasWon)) : rows);

/** The rows up to the last one that is coloured. */
export const upToLastClue = (rows) => rows.slice(0, rows.findLastIndex((row) => row.coloured) + 1);

/** The options, less those that are as usual. */
export const unusual = (state) =>
  Object.fromEntries(Object.keys(USUAL).flatMap((name) => (state[name] === USUAL[name] ? [] : [[name, state[name]]])));

export const optionsIn = (given) =>
  Object.fromEntries(Object.entries(USUAL).map(([name, usual]) => [name, given[name] ?? usual]));

/** The rows and the hints in the order in which they came. */
export function inOrder({ rows, hints }) {
  const takenAfter = (count) => hints.filter(({ after }) => Math.min(after, rows.length) === count);
  return [...takenAfter(0), ...rows.flatMap((row, index) => [row, ...takenAfter(index + 1)])];
}

export const isHint = (item) => "after" in item;

export const isHintText = (text) => text.startsWith("hint ");

/** The `turns` in the notation, and where their marks are from. `write` gives a row's text. */
export function inNotation(state, write = written) {
  const items = inOrder(state);
  const sources = items.map((item) => item.source ?? TYPED);
  const read = sources.some((source) => source !== TYPED) && { marks_from: sources };
  return { turns: items.map((item) => (isHint(item) ? `hint ${item.text}` : write(item))), ...read };
}

/** Rows keep their numbers, so only the last uncoloured ones are left out. */
export const asClues = (state) => inNotation({ ...state, rows: upToLastClue(state.rows) }, asClue);

/** A hint without a place was taken by now, and none was taken after the win. */
export function placed(hints, rows) {
  const latest = beforeWin(rows).length;
  const within = hints.map(({ text, after }) => ({ text, after: Math.min(after ?? latest, latest) }));
  return within.sort((a, b) => a.after - b.after);
}

/** What an edit leaves. A game that has lost its first guess, or all that it had, is not the same game. */
export function settled(before, after) {
  const hasEnded = before.rows.length
    ? before.rows[0].word !== after.rows[0]?.word
    : !isBlank(before) && isBlank(after);
  const another = hasEnded && after.id === before.id && { ...identity(), ...(isBlank(after) && { source: TYPED }) };
  return { ...after, hints: placed(after.hints, after.rows), ...another };
}

/** Whether a board that was `seen` holds all of the game's clues, and so is a later view of it. */
export function isLaterView(seen, { rows, rules }) {
  const agrees = (row, index) => seen.rows[index]?.word === row.word && !tilesAtOdds(row, seen.rows[index]);
  return seen.rules === rules && upToLastClue(rows).every(agrees);
}
