// Which game is in hand, where it is kept, and its history.
//
// The player's own game is kept for every tab, and tabs follow each other. A game from outside, such as a link's, is
// kept `apart` for this tab alone, and the player's own waits until they go back to it.

import {
  EVERY_TAB,
  forget,
  keep,
  recall,
  recallOrNothing,
  setAside,
  storedText,
  THIS_TAB,
  Unreadable,
} from "../storage.js";
import { TYPED } from "./row.js";
import { begun, settled, USUAL } from "./state.js";

const areaOf = (apart) => (apart ? THIS_TAB : EVERY_TAB);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const sameButForNotes = (one, other) => same({ ...one, notes: null }, { ...other, notes: null });
const empty = () => ({ ...USUAL, ...begun(TYPED), apart: false });

/**
 * Sends "change" after each edit, and before it "another" if the board no longer holds the same game.
 * Sends "busy" when `isBusy` may have changed. A subclass says how a state is `saved`, and how that is `read`.
 */
export class Hand extends EventTarget {
  state = empty();
  #past = [];
  #edits = Promise.resolve();
  #pending = 0;
  #seen; // the stored text that the state answers to; undefined until the saved game has been opened

  /** `key` is the name that the game is stored under. */
  constructor(key) {
    super();
    this.key = key;
  }

  get isOpen() {
    return this.#seen !== undefined;
  }

  get isBusy() {
    return this.#pending > 0;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** Opens the saved game, if that is not the one in hand. */
  catchUp() {
    return this.edit(() => {});
  }

  /** Notes what help the player has taken. Undo passes over it. */
  note(notes) {
    return this.edit(() => ({ notes: { ...this.state.notes, ...notes } }));
  }

  undo() {
    return this.edit(async () => {
      if (!this.canUndo) return;
      const { id, notes, apart } = this.state;
      const earlier = this.#past.pop();
      if (apart && !earlier.apart)
        await this.#openSaved(false); // other tabs may have played on
      else this.#save(settled(this.state, earlier.id === id ? { ...earlier, notes } : earlier));
    });
  }

  /** Goes back to the player's own game. */
  leave() {
    return this.edit(() => {
      this.#past.push(this.state);
      return this.#openSaved(false);
    });
  }

  /** Makes the game in hand the player's own. Undo brings back the one that was. */
  adopt() {
    return this.edit(async () => {
      const adopted = { ...this.state, apart: false };
      await this.#openSaved(false);
      return adopted;
    });
  }

  /** The game that follows the one in hand. It stays apart while the player has another of their own. */
  next(source) {
    return { ...begun(source), apart: this.state.apart && recallOrNothing(this.key).turns?.length > 0 };
  }

  /**
   * Edits happen in the order in which they were made, and always to the saved game, so that none overwrites it.
   * `changes` gives the fields that differ. The result is the state of the game that the edit ended, if it ended one.
   */
  edit(changes) {
    const done = this.#edits.then(async () => {
      await this.#openSaved(this.isOpen ? this.state.apart : storedText(this.key, THIS_TAB) !== null);
      const changed = await changes();
      const before = this.state;
      const state = settled(before, { ...before, ...changed });
      if (!changed || same(state, before)) return;
      if (!sameButForNotes(state, before)) this.#past.push(before);
      this.#save(state);
      return state.id === before.id ? undefined : before;
    });
    this.#countPending(1);
    this.#edits = done.catch(() => {}).then(() => this.#countPending(-1));
    return done;
  }

  #countPending(more) {
    this.#pending += more;
    this.dispatchEvent(new Event("busy"));
  }

  async #openSaved(apart) {
    const [area, stays] = [areaOf(apart), apart === this.state.apart];
    const text = storedText(this.key, area);
    if (text === this.#seen && stays) return;
    let [state, damage] = [stays ? this.state : empty()];
    try {
      if (text !== null) state = { ...empty(), ...(await this.read(checked(recall(this.key, area)))), apart };
    } catch (error) {
      if (!(error instanceof Unreadable) && error.kind !== "input") throw error;
      setAside(this.key, area);
      damage = error;
    }
    if (this.isOpen && stays && !sameButForNotes(state, this.state)) this.#past.push(this.state);
    this.#seen = text;
    this.#become(state);
    if (damage) throw damage;
  }

  #save(state) {
    const area = areaOf(state.apart);
    keep(this.key, this.saved(state), area);
    this.#seen = storedText(this.key, area);
    this.#become(state);
  }

  #become(state) {
    const isAnother = state.id !== this.state.id;
    this.state = state;
    if (!state.apart) forget(this.key, THIS_TAB);
    if (isAnother) this.dispatchEvent(new Event("another"));
    this.dispatchEvent(new Event("change"));
  }
}

function checked(saved) {
  if (typeof saved.id !== "string" || saved.notes?.constructor !== Object) throw new Unreadable();
  return saved;
}
