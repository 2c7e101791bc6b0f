// The rows of tiles, and colouring them by pointer or by key.

import { fill, h, icon, press, singly } from "../dom.js";
import { arrowKeys, isPlainKey } from "../keyboard.js";
import { t } from "../language.js";
import { hintLine } from "./hints.js";
import { chooseReading } from "./reading.js";
import { CYAN, GREY, lacksParts, ORANGE, painted, UNKNOWN, won } from "./row.js";
import { inOrder, isHint } from "./state.js";
import { markName, tile } from "./tile.js";

const NEXT = { [GREY]: ORANGE, [ORANGE]: CYAN, [CYAN]: GREY, [UNKNOWN]: GREY };
const KEYS = { 0: GREY, 1: ORANGE, 2: CYAN, "-": UNKNOWN, "?": UNKNOWN };

/** Gives functions that `draw` the board, and `pointAt` the marks and readings that are in doubt. */
export function board(root, game, messages) {
  const $ = (selector) => root.querySelector(selector);
  const [rows, brushes] = [$(".board"), $(".brushes")];
  const redraw = arrowKeys(rows);
  const drawn = () => [...rows.querySelectorAll(".row")];
  const editRow = (index, change) => messages.quietly(game.editRow(index, change));
  let [brush, doubted] = [null, []];

  /** `choose` gives the new mark from the old. */
  function paint(cell, choose) {
    const index = drawn().indexOf(cell.closest(".row"));
    const [position, group] = [Number(cell.dataset.position), Number(cell.dataset.group)];
    editRow(index, (row) => painted(row, position, group, choose(row.marks[group][position])));
  }

  rows.addEventListener("click", ({ target }) => {
    const cell = target.closest("button.cell");
    if (cell) paint(cell, (mark) => brush ?? NEXT[mark]);
  });
  rows.addEventListener("keydown", (event) => {
    const [cell, mark] = [event.target, KEYS[event.key]];
    if (!mark || !cell.matches(".cell") || !isPlainKey(event)) return;
    event.preventDefault();
    paint(cell, () => mark);
    const fillsTile = mark === CYAN && cell.matches(".character");
    const stops = [...rows.querySelectorAll(fillsTile ? ".character" : ".cell")];
    stops[stops.indexOf(cell) + 1]?.focus();
  });

  async function remove(index) {
    await editRow(index, () => null);
    if (!game.state.rows.length) $(".guess").focus();
  }

  function drawRow(row) {
    const [index, { isLocked }] = [game.state.rows.indexOf(row), game];
    const refocus = (position) => drawn()[index]?.querySelectorAll(".reread")[position].focus();
    const tiles = row.tiles.map((_, position) =>
      tile(row, position, { ...game.state, isLocked, onReading: () => chooseReading(game, index, position, refocus) }),
    );
    const removal = { title: t(`Remove ${row.word}`, `删除“${row.word}”`), onclick: singly(() => remove(index)) };
    const name = row.coloured ? row.word : t(`${row.word}, not yet coloured`, `${row.word}，尚未上色`);
    const attributes = { role: "group", "aria-label": name };
    return h(
      row.coloured ? "div.row" : "div.row.uncoloured",
      attributes,
      tiles,
      !isLocked && h("button.remove", removal, icon("close")),
    );
  }

  function veil() {
    const reveal = singly(() => messages.quietly(game.note({ spoilers: "revealed" })));
    const hidden = t("The guess that won is hidden.", "猜中的那一行已隐藏。");
    return h("div.veil", h("span", hidden), h("button.link", { onclick: reveal }, t("Show it", "显示")));
  }

  /** What the board still needs from the player. */
  function wanted() {
    const index = game.shown.rows.findIndex((row) => !row.coloured);
    if (index >= 0) return askForColours(index);
    const recolour = t(
      "This mode splits syllables another way. Colour the dashed parts again, or undo.",
      "这种模式的音节拆法不同，请给虚线框重新上色，或撤销。",
    );
    return game.shown.rows.some(lacksParts) && h("div.notice", recolour);
  }

  function askForColours(index) {
    const { word } = game.state.rows[index];
    const shortcut = (name, change) => h("button.link", { onclick: singly(() => editRow(index, change)) }, name);
    return h(
      "div.notice",
      h("span", t(`Now colour ${word.toUpperCase()}.`, `请照着游戏给“${word.toUpperCase()}”上色。`)),
      h(
        "span.shortcuts",
        shortcut(t("All grey", "全灰"), (row) => ({ ...row, coloured: true })),
        shortcut(t("It won", "猜中了"), won),
      ),
    );
  }

  function drawBrush(mark) {
    const take = () => {
      brush = brush === mark ? null : mark;
      showBrush();
    };
    const sample = h("span.ink", { "aria-hidden": true }, mark === UNKNOWN ? "?" : mark);
    if (game.isLocked) return mark !== UNKNOWN && h("span.key", { "data-mark": mark }, h("span.ink"), markName(mark));
    return h("button.quiet", { value: mark, "data-mark": mark, onclick: take }, sample, markName(mark));
  }

  function showBrush() {
    if (game.isLocked) return fill($(".how"));
    press(brushes, brush);
    const cycling =
      game.name === "wordle"
        ? t("Tap a letter to change its colour.", "点一下字母即可换色。")
        : t("Tap a character, a part or a tone to change its colour.", "点一下汉字、声母、韵母或声调即可换色。");
    const painting = t(`Taps now mark “${markName(brush)}”.`, `现在点哪里，哪里就标为“${markName(brush)}”。`);
    const keys = t("Or use the arrow keys, and type 2, 1, 0 or ?.", "也可用方向键移动，按 2、1、0 或 ? 上色。");
    fill($(".how"), brush ? painting : [cycling, " ", h("span.for-keyboard", keys)]);
  }

  function pointAt(doubts) {
    doubted = doubts;
    for (const button of rows.querySelectorAll(".doubted")) button.classList.remove("doubted");
    for (const { turn, group, position } of doubts) {
      const kind = group === null ? ".reread" : `[data-group="${group}"]`;
      drawn()[turn]?.querySelector(`${kind}[data-position="${position}"]`)?.classList.add("doubted");
    }
  }

  function draw() {
    const hasNewRow = game.shown.rows.length > drawn().length;
    const drawItem = (item) => (isHint(item) ? hintLine(item, game, messages) : drawRow(item));
    redraw(() => {
      fill(rows, inOrder(game.shown).map(drawItem), game.isVeiled && veil());
      return hasNewRow && drawn().at(-1).querySelector(".cell");
    });
    if (hasNewRow && game.isLocked) drawn().at(-1).classList.add("fresh");
    fill($(".wanted"), wanted());
    fill(brushes, [CYAN, ORANGE, GREY, UNKNOWN].map(drawBrush));
    showBrush();
    pointAt(doubted);
  }

  return { draw, pointAt };
}
