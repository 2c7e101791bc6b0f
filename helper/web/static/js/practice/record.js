// The puzzles that have ended in this browser, oldest first, and the words that were missed.

import { keep, onKeptElsewhere, recall, setAside } from "../storage.js";

const COMES_BACK_AFTER = 3; // other puzzles

/** Sends "change" when a game is entered, here or in another tab. */
export class Record extends EventTarget {
  #key;

  constructor(name) {
    super();
    this.#key = `${name}-record`;
    onKeptElsewhere(this.#key, () => this.dispatchEvent(new Event("change")));
  }

  /** Each has its `id`, `answer`, `won`, `guesses` and time `at`, and once it has been reviewed its `skill`. */
  get games() {
    try {
      const { games } = recall(this.#key) ?? { games: [] };
      if (games.every(({ answer, guesses }) => typeof answer === "string" && Number.isInteger(guesses))) return games;
    } catch {
      // as unreadable as games of the wrong form
    }
    setAside(this.#key);
    return [];
  }

  /** The words that were lost or given up, and have not been won since. */
  get missed() {
    return lastLosses(this.games).map(({ answer }) => answer);
  }

  /** The missed word whose turn it is to come back, if any. */
  get due() {
    const { games } = this;
    return lastLosses(games).find((game) => games.length - 1 - games.indexOf(game) >= COMES_BACK_AFTER)?.answer;
  }

  /** Enters a game, or adds to what is known of it. */
  enter(game) {
    const { games } = this;
    const index = games.findIndex(({ id }) => id === game.id);
    if (index < 0) games.push({ ...game, at: new Date().toISOString() });
    else Object.assign(games[index], game);
    keep(this.#key, { games });
    this.dispatchEvent(new Event("change"));
  }
}

function lastLosses(games) {
  const last = new Map(games.map((game) => [game.answer, game]));
  return games.filter((game) => !game.won && last.get(game.answer) === game);
}
