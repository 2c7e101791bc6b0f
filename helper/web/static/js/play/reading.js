// Asks which reading the game showed for one character.

import { fill, h } from "../dom.js";
import { onSubmit } from "../keyboard.js";
import { t } from "../language.js";
import { notice, openDialog } from "../messages.js";
import { soundAndTone } from "../syllables.js";

/** `refocus` is given the position once its tile has been drawn anew. */
export function chooseReading(game, index, position, refocus) {
  const row = game.state.rows[index];
  const character = [...row.word][position];
  const { readings } = row.tiles[position];
  const problem = h("div", { role: "alert" });

  async function choose(syllable) {
    try {
      await game.setReading(index, position, syllable);
      dialog.close();
      refocus(position);
    } catch (error) {
      fill(problem, notice(error.message));
    }
  }

  /** Pinyin without a tone means the character's one reading of that sound. Failing that, the tone is asked for. */
  function take(typed) {
    const [sound, tone] = soundAndTone(typed.toLowerCase());
    if (tone || !/^[a-z]+$/.test(sound)) return choose(typed);
    const known = Object.keys(readings).filter((syllable) => soundAndTone(syllable)[0] === sound);
    if (known.length === 1) return choose(known[0]);
    const chip = (digit, name) => h("button.chip", { onclick: () => choose(sound + digit) }, name);
    const tones = [1, 2, 3, 4].map((digit) => chip(digit, readings[sound + digit] ?? typed + digit));
    const question = h("p.aside", t(`Which tone has ${typed}?`, `${typed} 读第几声？`));
    fill(problem, question, h("div.chips", tones, chip(0, t("neutral", "轻声"))));
  }

  const choices = Object.entries(readings).map(([syllable, spelled]) => {
    const isCurrent = syllable === row.pinyin[position];
    const attributes = { "aria-pressed": isCurrent, autofocus: isCurrent ? "" : null, onclick: () => choose(syllable) };
    return h("button.chip", attributes, spelled);
  });
  const label = t("Another, such as fan2 or fán", "其他读音，如 fan2 或 fán");
  const other = h("input", { placeholder: label, "aria-label": label, required: "", autocapitalize: "off" });
  const form = onSubmit(h("form.fields", other, h("button", t("Use", "使用"))), () => take(other.value.trim()));
  const title = t(`How does the game read ${character}?`, `游戏里“${character}”读什么？`);
  const dialog = openDialog(title, h("div.chips", choices), form, problem);
}
