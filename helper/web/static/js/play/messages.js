// What came of the latest edit, said under the board in whichever language is chosen.

import { fill, h } from "../dom.js";
import { t } from "../language.js";
import { notice, retryButton, waiting } from "../messages.js";
import { onSetting } from "../settings.js";
import { Unreadable } from "../storage.js";
import { hasWon } from "./row.js";
import { isBlank } from "./state.js";

export class Messages {
  #element;
  #game;
  #isBrief = false; // whether it is untrue after the next change
  #words = () => null; // kept as a function, so that it can be said again

  constructor(element, game) {
    [this.#element, this.#game] = [element, game];
    onSetting(["language"], () => this.#say(this.#words, this.#isBrief));
    game.addEventListener("change", () => this.#isBrief && this.#say(() => null));
    game.addEventListener("another", () => this.#say(() => null));
  }

  /**
   * Runs an edit, and tells whether it was made. If so it says the `remarks`, which are told of a game that it
   * ended. If not it says why, after the words `about` what failed, unless `explain` has something better; and offers
   * to go `again` if that may help.
   */
  async attempt(edit, { wait = t("Working…", "请稍候…"), remarks = () => null, ...failing } = {}) {
    this.#say(() => waiting(wait));
    try {
      const ended = await edit();
      await this.#say(() => remarks(ended), Boolean(ended));
      return true;
    } catch (error) {
      const again = () => this.attempt(edit, { wait, remarks, ...failing });
      await this.#say(() => failure(error, { again, ...failing }), true);
      return false;
    }
  }

  /** For an edit that may begin another game though the player did not ask for one, and must then say so. */
  mayBegin(edit, { remarks = () => null, ...options } = {}) {
    const said = async (ended) => [ended && !isBlank(ended) && this.#newGame(ended), await remarks()];
    return this.attempt(edit, { ...options, remarks: said });
  }

  #newGame({ hints, rows, rules }) {
    const game = this.#game;
    const action = (name, edit) => h("button.link", { onclick: () => this.attempt(edit) }, name);
    const hint = !rows.some(hasWon) && rules === game.state.rules && !game.state.hints.length && hints.at(-1)?.text;
    return notice(
      t("This is a new game.", "已开始新的一局。"),
      action(t("Back to the last", "回到上一局"), () => game.undo()),
      Boolean(hint) && action(t(`Keep the hint ${hint}`, `保留提示“${hint}”`), () => game.setHint(hint)),
    );
  }

  /** For an edit that needs no wait and leaves what was said standing, unless it fails. */
  quietly(editing) {
    return editing.catch((error) => this.#say(() => failure(error, {}), true));
  }

  async #say(words, isBrief = false) {
    [this.#words, this.#isBrief] = [words, isBrief];
    const said = await Promise.resolve(words()).catch((error) => failure(error, {}));
    if (words === this.#words) fill(this.#element, said);
  }
}

async function failure(error, { about = () => "", explain, again }) {
  const why =
    error instanceof Unreadable
      ? t("It is damaged, or from a newer release.", "内容已损坏，或来自更新的版本。")
      : ((await error.translated?.()) ?? error.message);
  return explain?.(error) ?? notice(about() + why, error.isPassing && again && retryButton(again));
}
