// A tile as the game draws it, with a button for each thing that takes a colour, unless the board is locked.

import { h, icon } from "../dom.js";
import { t } from "../language.js";
import { CYAN, GREY, isSolid, ORANGE, roleOf, UNKNOWN } from "./row.js";

export const markName = (mark) =>
  ({
    [CYAN]: t("right place", "位置正确"),
    [ORANGE]: t("elsewhere", "位置不对"),
    [GREY]: t("absent", "不存在"),
    [UNKNOWN]: t("not sure", "不确定"),
  })[mark];

export function tile(row, position, { mode, rules, isLocked, onReading }) {
  const { cells, readings } = row.tiles[position];
  const markOf = (cell) => row.marks[cell.group][position];
  const isShuangpin = mode === "sogou" || mode === "xiaohe";
  const faces = {
    tone: ({ label }) => (isShuangpin || rules === "bot" ? label : icon(`tone-${label}`)), // as each game shows it
    underline: () => null,
  };
  const buttons = (role) =>
    cells
      .filter((cell) => roleOf(cell) === role)
      .map((cell) =>
        h(
          `${isLocked ? "span" : "button"}.cell.${role}`,
          {
            role: isLocked ? "img" : null,
            "data-group": cell.group,
            "data-position": position,
            "data-mark": markOf(cell),
            "aria-label": `${cell.name} ${cell.label}${t(": ", "：")}${markName(markOf(cell))}`,
          },
          h("span.ink", role in faces ? faces[role](cell) : cell.label),
        ),
      );
  if (!row.pinyin.length) return h("div.tile", { "--position": position }, buttons("letter"));

  const [character, parts] = [cells[0].label, buttons("part")];
  const accent = mode === "pinyin" ? accentOffset(readings[row.pinyin[position]], parts.length) : 0;
  const changeReading = t(`Change the reading of ${character}`, `更改“${character}”的读音`);
  return h(
    isSolid(row, position) ? "div.tile.solid" : "div.tile",
    { "--position": position, "--accent": accent },
    buttons("character"),
    h("div.parts", parts),
    buttons("tone"),
    buttons("underline"),
    !isLocked &&
      h("button.reread", { title: changeReading, "data-position": position, onclick: onReading }, icon("down")),
  );
}

/** How many letters right of the middle the accent stands. The gap after an initial is one letter wide. */
function accentOffset(spelled, parts) {
  const accent = [...spelled].findIndex((letter) => /[\u0300\u0301\u0304\u030c]/.test(letter.normalize("NFD")));
  return accent < 0 ? 0 : accent + (parts - spelled.length) / 2;
}
