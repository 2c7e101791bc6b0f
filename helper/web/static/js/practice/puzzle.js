// A game whose answer is hidden in its `puzzle`. The server colours the guesses, and keeps nothing.

import { ask } from "../api.js";
import { Game } from "../play/game.js";
import { begun, optionsIn, unusual, USUAL } from "../play/state.js";
import { recallOrNothing } from "../storage.js";

export class Puzzle extends Game {
  #record;

  constructor(name, record) {
    super(name, `${name}-practice`);
    this.#record = record;
  }

  /** The puzzle so far, as the API is asked about it. */
  get played() {
    const { puzzle, guesses } = this.saved(this.state);
    return { ...this.#choice(this.state), puzzle, guesses };
  }

  get spoilers() {
    return this.state.notes.spoilers || "hidden";
  }

  get showsResults() {
    return !this.isSecret && !this.isOver;
  }

  get isLocked() {
    return true;
  }

  get isCertain() {
    return true;
  }

  get isOver() {
    return Boolean(this.state.outcome?.over);
  }

  get isUnderWay() {
    return !this.isBlank && !this.isOver;
  }

  /** A first visit gets a puzzle, in the input mode of the player's other games. */
  catchUp() {
    const { mode = USUAL.mode } = recallOrNothing(this.name);
    return super.catchUp().finally(() => this.edit(() => (this.state.puzzle ? undefined : this.#draw({ mode }))));
  }

  /** Opens a friend's challenge in this tab, beside the player's own puzzle. */
  visit({ puzzle, ...given }) {
    return this.edit(async () => {
      const options = optionsIn({ ...given, mode: given.rules === "bot" ? USUAL.mode : this.state.mode });
      return { ...(await this.read({ ...begun("challenge"), ...options, puzzle })), apart: true };
    });
  }

  add(guess) {
    return this.#replay(({ guesses }) => ({ guesses: [...guesses, guess] }));
  }

  giveUp() {
    return this.#replay(() => ({ gaveUp: true }));
  }

  /** Asks again, for what the server says in words. */
  translate() {
    return this.#replay(() => ({}));
  }

  /** The input mode may change at any time. Any other option draws another puzzle. */
  recast(options) {
    if (options.mode) return this.#replay(() => options);
    return this.edit(() => this.#draw({ ...(options.rules && { mode: USUAL.mode }), ...options }));
  }

  /** The next puzzle. After a challenge that is the player's own, unless it is over. */
  async restart() {
    if (this.state.apart) await this.leave();
    return this.edit(() => (this.isUnderWay ? undefined : this.#draw()));
  }

  /** What a challenge's link holds, for this puzzle or for one with a chosen `answer`. */
  async challenge(answer) {
    const choice = this.#choice({ ...this.state, mode: USUAL.mode });
    const { puzzle } = answer ? await ask("practice/new", { ...choice, answer }) : this.state;
    return { ...choice, puzzle };
  }

  saved(state) {
    const { id, source, notes, level, topic, puzzle, gaveUp, rows } = state;
    return { id, source, notes, ...unusual(state), level, topic, puzzle, gaveUp, guesses: rows.map((row) => row.word) };
  }

  async read({ id, source, notes, level = "", topic = "", puzzle, gaveUp = false, guesses = [], ...given }) {
    const options = optionsIn(given);
    const asked = { ...this.#choice(options), puzzle, guesses, give_up: gaveUp };
    const { rows, turns, ...outcome } = await ask("practice/play", asked);
    const exact = rows.map((row) => ({ ...row, source: "page" }));
    return { id, source, notes, ...options, level, topic, puzzle, gaveUp, rows: exact, outcome };
  }

  /** `change` is given the saved game, and gives the fields that differ. */
  #replay(change) {
    return this.edit(async () => {
      const saved = this.saved(this.state.puzzle ? this.state : await this.#draw());
      return this.read({ ...saved, ...change(saved) });
    });
  }

  /** A missed word that is due comes first, if this list has it, unless it has just been passed over. */
  async #draw(options) {
    const state = { ...this.state, ...options };
    const [choice, answer] = [this.#choice(state), (this.isOver || !state.puzzle) && this.#record.due];
    const fresh = () => ask("practice/new", { ...choice, level: state.level || null, topic: state.topic || null });
    const { puzzle } = await (answer ? ask("practice/new", { ...choice, answer }).catch(fresh) : fresh());
    return this.read({ ...state, ...begun("practice"), puzzle, gaveUp: false });
  }

  #choice(state) {
    return { game: this.name, ...unusual(state) };
  }
}
