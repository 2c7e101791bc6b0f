// One game: its rows and options, what can be done to them, and their history.
// A row is as /api/board gives it. The server reads and checks all text; here marks are only swapped.

import { ask } from "../api.js";
import { keep } from "../storage.js";

export const [GREY, ORANGE, CYAN, UNKNOWN] = "012-";

export const guessOf = (row) => [row.word, ...(row.reading_given ? row.pinyin : [])].join(" ");
const turnOf = (row) => [guessOf(row), ...row.marks].join(" ");

export class Game extends EventTarget {
  state = { mode: "pinyin", hard: false, hint: "", rows: [] };
  #past = [];
  #edits = Promise.resolve();

  constructor(name) {
    super();
    this.name = name;
  }

  /** The game as the API is asked about it, and as it is kept and shared. */
  get described() {
    const { rows, ...options } = this.state;
    return { game: this.name, ...options, turns: rows.map(turnOf) };
  }

  get isBlank() {
    return !this.state.rows.length && !this.state.hint;
  }

  get answer() {
    return this.state.rows.find((row) => [...row.marks[0]].every((mark) => mark === CYAN))?.word;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** Takes the place of the whole game. A restored one has nothing before it to undo to. */
  open({ mode = "pinyin", hard = false, hint = "", turns = [] }, { restored = false } = {}) {
    return this.#inTurn(async () => {
      const state = { mode, hard, hint: hint ?? "", rows: await this.#rows({ mode, hard, hint, turns }) };
      if (restored) this.state = state;
      else this.change(state);
    });
  }

  /** A guess alone, or whole turns in the notation. */
  add(text) {
    return this.#inTurn(async () => {
      const { turns } = this.described;
      const added = (await this.#rows({ turns: [...turns, text] })).slice(turns.length);
      this.change({ rows: [...this.state.rows, ...added] });
    });
  }

  setHint(hint) {
    return this.#inTurn(async () => {
      await this.#rows({ hint });
      this.change({ hint });
    });
  }

  /** Characters and tones are coloured alike in every mode. The parts between them become unknown. */
  setMode(mode) {
    return this.#inTurn(async () => {
      const turns = [...new Set(this.state.rows.map(guessOf))];
      const blanks = await this.#rows({ mode, turns });
      const rows = this.state.rows.map((row) => {
        const blank = blanks[turns.indexOf(guessOf(row))];
        const parts = blank.marks.slice(1, -1).map((group) => UNKNOWN.repeat(group.length));
        return { ...blank, marks: [row.marks[0], ...parts, row.marks.at(-1)] };
      });
      this.change({ mode, rows });
    });
  }

  setReading(index, position, syllable) {
    return this.#inTurn(async () => {
      const { word, pinyin } = this.state.rows[index];
      const [read] = await this.#rows({ turns: [[word, ...pinyin.with(position, syllable)].join(" ")] });
      const row = this.state.rows[index];
      if (row?.word === word) this.change({ rows: this.state.rows.with(index, { ...read, marks: row.marks }) });
    });
  }

  /** In the game a cyan character takes its whole tile with it, so here it does too, there and back. */
  paint(index, position, group, mark) {
    const row = this.state.rows[index];
    const shown = row.tiles[position].cells.map((cell) => cell.group);
    const wasSolid = shown.every((own) => row.marks[own][position] === CYAN);
    const marks = row.marks.map((marks, own) => {
      const follows = group === 0 && shown.includes(own) && (mark === CYAN || wasSolid);
      if (own !== group && !follows) return marks;
      return [...marks].with(position, own === group || mark === CYAN ? mark : GREY).join("");
    });
    this.change({ rows: this.state.rows.with(index, { ...row, marks }) });
  }

  remove(index) {
    this.change({ rows: this.state.rows.toSpliced(index, 1) });
  }

  restart() {
    this.change({ hint: "", rows: [] });
  }

  change(changes) {
    const state = { ...this.state, ...changes };
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    this.#past.push(this.state);
    this.#become(state);
  }

  undo() {
    return this.#inTurn(() => this.canUndo && this.#become(this.#past.pop()));
  }

  #become(state) {
    this.state = state;
    keep(this.name, this.described);
    this.dispatchEvent(new Event("change"));
  }

  async #rows(asked) {
    return (await ask("board", { game: this.name, mode: this.state.mode, ...asked })).rows;
  }

  /** Edits that wait for the server happen in the order in which they were made. */
  #inTurn(edit) {
    const done = this.#edits.then(edit);
    this.#edits = done.catch(() => {});
    return done;
  }
}
