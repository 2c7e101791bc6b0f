// Goes over a finished game.

import { fill, h } from "../dom.js";
import { onSubmit } from "../keyboard.js";
import { number, t } from "../language.js";
import { notice, openDialog } from "../messages.js";
import { Pane } from "../pane.js";
import { chosenWords } from "./suggestions.js";

export function openReview(game) {
  const label = t("What was the answer?", "答案是什么？");
  const answer = h("input", {
    placeholder: label,
    "aria-label": label,
    value: game.answer,
    required: "",
    autofocus: "",
  });
  const pane = new Pane(h("section.reviewed", h("div.content")));
  const load = () => loadReview(pane, game, answer.value);
  const form = onSubmit(h("form.fields", answer, h("button.primary", t("Review", "复盘"))), load);
  openDialog(t("Review", "复盘"), !game.answer && form, pane.section);
  if (game.answer) load();
}

/** `then` is given the review once it is shown. */
export function loadReview(pane, game, answer, then) {
  const { turns, ...options } = game.described;
  const asked = { ...options, ...chosenWords(game), answer, guesses: turns };

  function show(review) {
    const notices = review.notices.map((text) => notice(text));
    fill(pane.content, verdict(review), notices, h("ol", review.guesses.map(reviewed)), explanation());
    then?.(review);
  }

  pane.load("review", asked, { wait: t("Replaying the game…", "正在复盘…"), show });
}

function verdict({ solved, guesses: { length } }) {
  const won = t(`Solved in ${length}.`, `第 ${length} 次猜中。`);
  return h("p.verdict", solved ? won : t(`Not solved after ${length}.`, `猜了 ${length} 次，还没猜中。`));
}

function reviewed(guess) {
  const [expected, gained] = [guess.bits_expected, guess.bits_gained].map((bits) => number(bits, 1));
  const meter = (name, score) =>
    h("p.meter", h("span", name), h("span.bar", { "--share": score / 100 }), h("span.figure", `${score}`));
  const best = h("span.text", guess.best);
  return h(
    "li",
    Boolean(guess.hint) && h("p.aside", t(`After the hint ${guess.hint}`, `看过提示“${guess.hint}”之后`)),
    h("p.played", h("span.text", guess.word), h("span.figure", `${number(guess.before)} → ${number(guess.after)}`)),
    meter(t("Skill", "技巧"), guess.skill),
    meter(t("Luck", "运气"), guess.luck),
    h(
      "p.aside",
      t(`${gained} bits gained, ${expected} expected. `, `获得 ${gained} 比特，预期 ${expected}。`),
      guess.best === guess.word
        ? t("The helper's choice too.", "助手也会这样猜。")
        : [t("The helper would play ", "助手会猜 "), best],
    ),
  );
}

const explanation = () =>
  h(
    "p.aside",
    t(
      "Skill is 100 for the best guess. Luck is how the colours ranked among those that the guess could have had.",
      "技巧满分 100，即最佳猜法；运气表示这次的结果好过百分之多少的可能结果。",
    ),
  );
