// Asks which reading the game showed for one character.

import { fill, h } from "../dom.js";
import { onSubmit } from "../keyboard.js";
import { t } from "../language.js";
import { notice, openDialog } from "../messages.js";

export function chooseReading(game, index, position, board) {
  const row = game.state.rows[index];
  const character = [...row.word][position];
  const problem = h("div", { role: "alert" });

  async function choose(syllable) {
    try {
      await game.setReading(index, position, syllable);
      dialog.close();
      board.children[index]?.querySelectorAll(".reread")[position].focus();
    } catch (error) {
      fill(problem, notice(error.message));
    }
  }

  const choices = Object.entries(row.tiles[position].readings).map(([syllable, spelled]) => {
    const isCurrent = syllable === row.pinyin[position];
    const attributes = { "aria-pressed": isCurrent, autofocus: isCurrent ? "" : null, onclick: () => choose(syllable) };
    return h("button.chip", attributes, spelled);
  });
  const label = t("Another, such as fan2 or fán", "其他读音，如 fan2 或 fán");
  const other = h("input", { placeholder: label, "aria-label": label, required: "", autocapitalize: "off" });
  const form = onSubmit(h("form.fields", other, h("button", t("Use", "使用"))), () => choose(other.value.trim()));
  const title = t(`How does the game read ${character}?`, `游戏里“${character}”读什么？`);
  const dialog = openDialog(title, h("div.chips", choices), form, problem);
}
