// The console's editor. Nothing that was typed in it is lost: it can be undone, and it goes into the history.

import { highlighted } from "../code.js";
import { fill, h, isTyping } from "../dom.js";
import { t } from "../language.js";
import { keep, recallOrNothing } from "../storage.js";
import { namesOf } from "./names.js";

const FIRST_TEXT = 'MATCH (x:idiom)-[e:with_character]->(c:character)\nWHERE id(c) == "龙"\nRETURN x, e, c\nLIMIT 12';
const MOST_REMEMBERED = 50;

const isStatement = (entry) => typeof entry?.text === "string";
const gameOf = ({ game }) => (["wordle", "bot"].includes(game) ? game : "handle");

export class Editor {
  constructor(root) {
    [this.area, this.copy, this.space] = ["textarea", ".editor pre", ".space"].map((name) => root.querySelector(name));
    this.history = h("select.history", { onchange: () => this.#recall() });
    root.querySelector(".run").parentElement.append(this.history);

    this.bot = this.space.appendChild(h("option", { value: "bot" }));

    const kept = recallOrNothing("console");
    this.area.value = isStatement(kept) ? kept.text : FIRST_TEXT;
    this.space.value = gameOf(kept);
    for (const field of [this.area, this.space]) field.addEventListener("input", () => this.show());
    // After a pick from a menu, the focus is still on the menu.
    addEventListener("keydown", (event) => {
      if (root.hidden || isTyping(event) || event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.area.focus();
      document.execCommand(event.shiftKey ? "redo" : "undo");
    });
  }

  get statement() {
    return { text: this.area.value, game: this.space.value };
  }

  /** The text area is transparent, and lies over a coloured copy of its text. */
  show(fault) {
    fill(this.copy, highlighted(`${this.area.value}\n`, fault));
    keep("console", this.statement);
  }

  showMenus() {
    fill(this.bot, t("Chat bot", "机器人"));
    this.listed = remembered();
    const options = namesOf(this.listed).map((name, index) => h("option", { value: index }, name));
    this.history.ariaLabel = t("History", "历史记录");
    fill(this.history, h("option", { value: "" }, t("History…", "历史记录…")), options).hidden = !options.length;
  }

  remember() {
    const latest = this.statement;
    if (!latest.text.trim()) return;
    const others = remembered().filter(({ text, game }) => text !== latest.text || game !== latest.game);
    keep("console-history", { statements: [latest, ...others].slice(0, MOST_REMEMBERED) });
    this.showMenus();
  }

  moveTo(game) {
    this.space.value = game;
    this.show();
  }

  /** As if it were typed, since setting the value would empty the browser's own list of what to undo. */
  replace(statement) {
    this.remember();
    const [area, focused] = [this.area, document.activeElement];
    area.inputMode = "none"; // or a phone would bring up its keyboard
    area.focus({ preventScroll: true });
    area.select();
    if (!document.execCommand("insertText", false, statement.text)) area.value = statement.text;
    area.blur();
    area.inputMode = "";
    focused?.focus({ preventScroll: true });
    this.moveTo(gameOf(statement));
  }

  pointAt(line, column) {
    const offset = offsetOf(this.area.value, line, column);
    this.show(Math.min(offset, this.area.value.trimEnd().length - 1));
    this.area.setSelectionRange(offset, offset);
    if (matchMedia("(pointer: fine)").matches) this.area.focus({ preventScroll: true });
  }

  #recall() {
    if (this.history.value) this.replace(this.listed[this.history.value]);
    this.history.value = "";
  }
}

function remembered() {
  const { statements } = recallOrNothing("console-history");
  return Array.isArray(statements) ? statements.filter(isStatement) : [];
}

/** The server counts columns in code points, and JavaScript in UTF-16 units. */
function offsetOf(text, line, column) {
  const lines = text.split("\n");
  const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")];
  return before.join("\n").length;
}
