// A challenge's link, and a result as coloured squares. Neither shows the answer.

import { fill, h } from "../dom.js";
import { onSubmit } from "../keyboard.js";
import { t } from "../language.js";
import { copy, notice, openDialog } from "../messages.js";
import { address, optionsOf } from "../play/link.js";

export const VIEWS = { handle: "practice", wordle: "practice-wordle" };

const linkTo = ({ game, puzzle, ...options }) => address(VIEWS[game], options, [["puzzle", puzzle]]);

/** The puzzle has its own version and check. A message may run on after it. */
export const fromLink = (fields) => ({
  ...optionsOf(fields),
  puzzle: (fields.get("puzzle") ?? "").match(/^[\w-]*/)[0],
});

export async function copyResult(game) {
  const { won, tries, squares } = game.state.outcome;
  const title = game.name === "wordle" ? t("Wordle practice", "Wordle 练习") : t("Handle practice", "汉兜练习");
  const lines = [`${title} ${won ? game.state.rows.length : "X"}/${tries}`, squares, linkTo(await game.challenge())];
  copy(lines.filter(Boolean).join("\n"), t("Result copied.", "成绩已复制。"));
}

export function openChallenge(game) {
  const problem = h("div", { role: "alert" });

  async function copyLink(answer) {
    try {
      const link = linkTo(await game.challenge(answer));
      dialog.close();
      copy(link, t("Link copied.", "链接已复制。"));
    } catch (error) {
      fill(problem, notice(error.message));
    }
  }

  const label =
    game.name === "wordle" ? t("Or choose a word", "或自选一个单词") : t("Or choose an idiom", "或自选一个成语");
  const chosen = h("input", { placeholder: label, "aria-label": label, required: "", autocapitalize: "off" });
  const form = h("form.fields", chosen, h("button", t("Copy its link", "复制链接")));
  const limits = t(
    "The link hides the answer from a glance. That stops spoilers, but not a friend who sets out to cheat.",
    "链接里看不出答案。这能防剧透，但防不了存心作弊。",
  );
  const dialog = openDialog(
    t("Challenge a friend", "考考朋友"),
    h(
      "button.primary",
      { onclick: () => copyLink(), autofocus: "" },
      t("Copy a link to this puzzle", "复制这道题的链接"),
    ),
    onSubmit(form, () => chosen.value.trim() && copyLink(chosen.value.trim())),
    problem,
    h("p.aside", limits),
  );
}
