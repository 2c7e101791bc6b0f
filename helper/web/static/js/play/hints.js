// The game's hints: the field that takes one, and the line that shows its place among the guesses.

import { h, icon, singly } from "../dom.js";
import { onSubmit } from "../keyboard.js";
import { t } from "../language.js";
import { beforeWin } from "./state.js";

/** Gives the function that draws the field, which holds the latest hint. */
export function hintField(field, game, messages) {
  let sending; // Enter both changes the field and sends its form

  async function set() {
    const text = field.value.trim();
    if (text === sending) return;
    sending = text;
    await messages.mayBegin(() => game.setHint(text));
    sending = undefined;
  }

  onSubmit(field.form, set);
  field.addEventListener("change", set);

  return () => {
    field.placeholder = game.state.rules === "bot" ? "?/j/?/1 世/sh/i/4 …" : "de2 / 得";
    if (document.activeElement !== field) field.value = game.state.hints.at(-1)?.text ?? "";
  };
}

export function hintLine(hint, game, messages) {
  const { text, after } = hint;
  const control = (name, title, place) =>
    h(`button.${name}`, { title, onclick: singly(() => messages.quietly(game.moveHint(hint, place))) }, icon(name));
  return h(
    "div.taken",
    h("span.aside", t("Hint", "提示")),
    h("span.told", text),
    after > 0 && control("up", t(`The hint ${text} came earlier`, `提示“${text}”是更早看的`), after - 1),
    after < beforeWin(game.state.rows).length &&
      control("down", t(`The hint ${text} came later`, `提示“${text}”是更晚看的`), after + 1),
    control("close", t(`Remove the hint ${text}`, `删除提示“${text}”`), null),
  );
}
