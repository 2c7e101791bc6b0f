// The rows of tiles, and colouring them by pointer or by key.

import { fill, h, icon, press } from "../dom.js";
import { arrowKeys } from "../keyboard.js";
import { t } from "../language.js";
import { CYAN, GREY, ORANGE, UNKNOWN } from "./game.js";
import { chooseReading } from "./reading.js";
import { markName, tile } from "./tile.js";

const NEXT = { [GREY]: ORANGE, [ORANGE]: CYAN, [CYAN]: GREY, [UNKNOWN]: GREY };
const KEYS = { 0: GREY, 1: ORANGE, 2: CYAN, "-": UNKNOWN, "?": UNKNOWN };

/** Gives the function that draws the board. */
export function board(root, game) {
  const [rows, brushes, how] = [".board", ".brushes", ".how"].map((part) => root.querySelector(part));
  const redraw = arrowKeys(rows);
  let brush = null;

  function paint(cell, mark) {
    const index = [...rows.children].indexOf(cell.closest(".row"));
    game.paint(index, Number(cell.dataset.position), Number(cell.dataset.group), mark);
  }

  rows.addEventListener("click", ({ target }) => {
    const cell = target.closest(".cell");
    if (cell) paint(cell, brush ?? NEXT[cell.dataset.mark]);
  });
  rows.addEventListener("keydown", (event) => {
    if (!KEYS[event.key] || !event.target.matches(".cell") || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const next = [...rows.querySelectorAll(".cell")].indexOf(event.target) + 1;
    paint(event.target, KEYS[event.key]);
    rows.querySelectorAll(".cell")[next]?.focus();
  });

  function drawRow(row, index) {
    const tiles = row.tiles.map((_, position) =>
      tile(row, position, { mode: game.state.mode, onReading: () => chooseReading(game, index, position, rows) }),
    );
    const removal = { title: t(`Remove ${row.word}`, `删除“${row.word}”`), onclick: () => game.remove(index) };
    return h("div.row", { role: "group", "aria-label": row.word }, tiles, h("button.remove", removal, icon("close")));
  }

  function drawBrush(mark) {
    const take = () => {
      brush = brush === mark ? null : mark;
      showBrush();
    };
    const sample = h("span.ink", { "aria-hidden": true }, mark === UNKNOWN ? "?" : mark);
    return h("button.quiet", { value: mark, "data-mark": mark, onclick: take }, sample, markName(mark));
  }

  function showBrush() {
    press(brushes, brush);
    const cycling =
      game.name === "wordle"
        ? t("Tap a letter to change its colour.", "点一下字母即可换色。")
        : t("Tap a character, a part or a tone to change its colour.", "点一下字、声母、韵母或声调即可换色。");
    const painting = t(`Taps now mark “${markName(brush)}”.`, `现在点到哪里，哪里就标为“${markName(brush)}”。`);
    const keys = t("Or use the arrow keys, and type 2, 1, 0 or ?.", "也可以用方向键加数字键。");
    fill(how, brush ? painting : [cycling, " ", h("span.for-keyboard", keys)]);
  }

  return () => {
    const hasNewRow = game.state.rows.length > rows.children.length;
    redraw(() => {
      fill(rows, game.state.rows.map(drawRow));
      return hasNewRow && rows.lastChild.querySelector(".cell");
    });
    fill(brushes, [CYAN, ORANGE, GREY, UNKNOWN].map(drawBrush));
    showBrush();
  };
}
