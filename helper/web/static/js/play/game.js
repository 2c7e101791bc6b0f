// A game that is played somewhere else: what is known of it, and what can be done to its board.

import { ask } from "../api.js";
import { settings } from "../settings.js";
import { Hand } from "./hand.js";
import { guessOf, hasWon, recast, TYPED, written } from "./row.js";
import {
  asClues,
  beforeWin,
  begun,
  inNotation,
  isBlank,
  isHintText,
  isLaterView,
  optionsIn,
  placed,
  unusual,
  upToLastClue,
  USUAL,
} from "./state.js";

const TRIES = { wordle: 6, bot: 10 }; // the web game lets a player go on after its ten

export class Game extends Hand {
  #followed = null; // the board of the game's own page, as text, while that is being followed

  /** `name` is "handle" or "wordle". */
  constructor(name, key = name) {
    super(key);
    this.name = name;
  }

  /** The game as it is shared and reviewed. */
  get described() {
    return this.#describe(this.state);
  }

  /** The game as the API is asked about it. */
  get asked() {
    return { game: this.name, ...unusual(this.state), ...asClues(this.shown) };
  }

  /** The state, less a win that would be a spoiler. */
  get shown() {
    return this.isVeiled ? { ...this.state, rows: beforeWin(this.state.rows) } : this.state;
  }

  /** "shown", "hidden", or "revealed" for this game alone. */
  get spoilers() {
    return (this.name === "handle" && (this.state.notes.spoilers || settings.spoilers)) || "shown";
  }

  get isSecret() {
    return this.spoilers === "hidden";
  }

  get isVeiled() {
    return this.state.veiled && this.isSecret;
  }

  /** Whether the rows come from somewhere else, and are not the player's to change. */
  get isLocked() {
    return this.#followed !== null;
  }

  /** Whether the colours cannot be wrong, so that no slip need be allowed for. */
  get isCertain() {
    return false;
  }

  get showsResults() {
    return true;
  }

  get canUndo() {
    return super.canUndo && !this.isLocked;
  }

  get isBlank() {
    return isBlank(this.state);
  }

  get hasClues() {
    return this.asked.turns.length > 0;
  }

  get answer() {
    return this.shown.rows.find(hasWon)?.word;
  }

  get isOver() {
    const { rows, rules } = this.state;
    return rows.some(hasWon) || upToLastClue(rows).length >= (TRIES[this.name] ?? TRIES[rules] ?? Infinity);
  }

  /** Opens a link's game in this tab, beside the player's own. */
  visit({ noSpoilers, ...described }) {
    return this.edit(async () => {
      const board = await this.#read(described);
      const notes = noSpoilers ? { spoilers: "hidden" } : {};
      this.#followed = null;
      return { ...begun("link"), ...board, apart: true, veiled: board.rows.some(hasWon), notes };
    });
  }

  /** A screenshot's board. Hints stay only if its rows show that it is the same game. */
  see(described) {
    return this.edit(async () => {
      const [seen, { rows, hints }] = [await this.#read({ ...described, marks_from: "screenshot" }), this.state];
      const goesOn = upToLastClue(rows).length ? isLaterView(seen, this.state) : this.isBlank;
      return goesOn ? { ...seen, hints, source: "screenshot" } : { ...this.next("screenshot"), ...seen };
    });
  }

  /**
   * The board of the game's own page, which is then followed in this tab until `unfollow`. It is another game if its
   * `day` differs, or its rows do. A hint takes its place when it is first seen, and typed ones stay.
   */
  follow({ day, ...described }) {
    return this.edit(async () => {
      const text = JSON.stringify([day, described]);
      if (text === this.#followed) return;
      const [seen, { state }] = [await this.#read({ ...described, marks_from: "page" }), this];
      this.#followed = text;
      this.dispatchEvent(new Event("change"));
      const goesOn = state.apart && state.source === "companion" && state.notes.day === day && isLaterView(seen, state);
      if (!goesOn) return { ...begun("companion"), ...seen, apart: true, notes: { day } };
      const isNew = (hint) => !state.hints.some((old) => old.text === hint.text);
      return { ...seen, hints: [...state.hints, ...seen.hints.filter(isNew)] };
    });
  }

  /** Leaves the board that was being followed to the player. */
  unfollow() {
    return this.edit(() => {
      this.#followed = null;
      this.dispatchEvent(new Event("change"));
    });
  }

  /**
   * A guess alone, or turns and hints in the notation; with the board recast for them, if `options` are given.
   * After a game has ended they begin the next.
   */
  add(text, options) {
    return this.edit(async () => {
      const sofar = this.isOver ? { ...this.state, ...this.next(TYPED) } : this.state;
      const state = options ? await this.#recast(sofar, options) : sofar;
      const { turns } = inNotation(state);
      const { rows, hints } = await this.#board(state, [...turns, text]);
      const isWaiting = (row) => !row.coloured && turns.includes(written(row));
      const added = rows.slice(state.rows.length).filter((row) => !isWaiting(row));
      return { ...state, rows: [...state.rows, ...added], hints };
    });
  }

  /**
   * Takes a hint, with the board recast for it if `options` are given. An empty one removes them all, and one that the
   * finished game's answer does not fit begins the next game.
   */
  setHint(text, options) {
    return this.edit(async () => {
      if (!text) return { hints: [] };
      if (text === this.state.hints.at(-1)?.text) return;
      const blank = { ...this.state, ...this.next(TYPED), ...(options && { mode: USUAL.mode }), ...options };
      const [hint] = (await this.#board(blank, [], { hint: text })).hints;
      if (!(await this.#mayHold(blank, hint))) return { ...blank, hints: [hint] };
      const state = options ? await this.#recast({ ...this.state, hints: [] }, options) : this.state;
      const kept = state.rules === this.state.rules ? this.state.hints : [];
      return { ...state, hints: withHint(kept, placed([hint], state.rows)[0]) };
    });
  }

  /** Puts a hint `after` that many guesses, or removes it if that is null. */
  moveHint(hint, after) {
    const moved = (own) => (own.text !== hint.text ? [own] : after === null ? [] : [{ ...own, after }]);
    return this.edit(() => ({ hints: this.state.hints.flatMap(moved) }));
  }

  /** Another input mode, rules, word list or difficulty. */
  recast(options) {
    return this.edit(() => this.#recast(this.state, options));
  }

  /** Puts right a slip that the API found in the game as it was `asked`, unless the board has changed since. */
  mend({ mended, rules }, asked) {
    return this.edit(async () => {
      if (JSON.stringify(asked) !== JSON.stringify(this.asked)) return;
      if (rules) return this.#recast(this.state, { rules });
      const { rows } = await this.#board(this.state, mended);
      const isMended = (row, index) => row.coloured && rows[index] && written(rows[index]) !== written(row);
      return { rows: this.state.rows.map((row, index) => (isMended(row, index) ? rows[index] : row)) };
    });
  }

  setReading(index, position, syllable) {
    return this.editRow(index, async ({ word, pinyin, marks, coloured, held, source }) => {
      const [read] = (await this.#board(this.state, [[word, ...pinyin.with(position, syllable)].join(" ")])).rows;
      return coloured ? { ...read, marks, coloured, held, source } : read;
    });
  }

  /** `change` gives what stands in the row's place: a row, or null. It is dropped if another row has come there. */
  editRow(index, change) {
    const { word } = this.state.rows[index];
    return this.edit(async () => {
      const { rows, hints } = this.state;
      if (rows[index]?.word !== word) return;
      const row = await change(rows[index]);
      if (row) return { rows: rows.with(index, row) };
      const closeUp = (hint) => ({ ...hint, after: hint.after - (hint.after > index) });
      return { rows: rows.toSpliced(index, 1), hints: hints.map(closeUp) };
    });
  }

  restart() {
    return this.edit(() => this.next(TYPED));
  }

  saved(state) {
    const { id, source, veiled, notes, rows } = state;
    return { id, source, veiled, notes, ...this.#describe(state), held: rows.map((row) => row.held ?? null) };
  }

  async read({ id, source = TYPED, veiled = false, notes, held, ...described }) {
    const { rows, ...board } = await this.#read(described);
    return { id, source, veiled, notes, ...board, rows: rows.map((row, index) => ({ ...row, held: held?.[index] })) };
  }

  #describe(state) {
    return { game: this.name, ...unusual(state), ...inNotation(state) };
  }

  async #read({ turns, hint, marks_from: from = [], ...given }) {
    const options = optionsIn(given);
    const { rows, hints } = await this.#board(options, turns, { marks_from: from, hint: hint || undefined });
    const sources = Array.isArray(from) ? from.filter((_, at) => !isHintText(turns[at] ?? "")) : rows.map(() => from);
    return { ...options, rows: rows.map((row, at) => ({ ...row, source: sources[at] })), hints: placed(hints, rows) };
  }

  /** Only the usual input mode is common to all rules. Hints go along, so that rules without them refuse. */
  async #recast(old, options) {
    const state = { ...old, ...(options.rules && options.rules !== old.rules && { mode: USUAL.mode }), ...options };
    const { rows } = await this.#board(state, inNotation(state, guessOf).turns);
    return { ...state, rows: state.rows.map((row, index) => recast(row, rows[index])) };
  }

  /** Whether the hint, which is in the `blank` game's rules, may be of the game in hand. */
  async #mayHold(blank, { text }) {
    if (!this.answer || this.isLocked) return true;
    const turns = [`hint ${text}`, `${this.answer} win`];
    return (await ask("candidates", { game: this.name, ...unusual(blank), turns, limit: 0 })).count > 0;
  }

  #board(state, turns, more) {
    return ask("board", { game: this.name, ...unusual(state), turns, ...more });
  }
}

/**
 * The web game gives a syllable and later its character, and the bot a row whenever it is asked. So a hint that tells
 * a character, after more guesses, is one more. Any other corrects the last, and takes its place.
 */
function withHint(hints, hint) {
  const last = hints.at(-1);
  if (!last) return [hint];
  const hasCharacter = ({ text }) => /\p{Script=Han}/u.test(text);
  const isRow = hint.text.split("/").length > 5;
  const isAnother = hint.after > last.after && (isRow || (hasCharacter(hint) && !hasCharacter(last)));
  return isAnother ? [...hints, hint] : hints.with(-1, { ...last, text: hint.text });
}
