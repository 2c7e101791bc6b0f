// The end of a puzzle: the verdict, the answer's card and the review. It also enters the game in the record.

import { fill, h } from "../dom.js";
import { cardOf } from "../knowledge/card.js";
import { t } from "../language.js";
import { Pane } from "../pane.js";
import { loadReview } from "../play/review.js";
import { settings } from "../settings.js";
import { mean } from "./charts.js";

/** Gives the function that brings it up to date. */
export function ending(root, game, record) {
  const section = root.querySelector(".ending");
  const review = new Pane(root.querySelector("section.reviewed"));
  const $ = (selector) => section.querySelector(selector);
  let [shown, playing] = [null, null]; // what is drawn, and the id of the game that was last seen unfinished

  function draw({ id, rows, rules, outcome: { won, answer } }) {
    const lang = game.name === "wordle" ? "en" : "zh-Hans";
    fill($("h2"), won ? t(`Solved in ${rows.length}`, `第 ${rows.length} 次猜中`) : t("Not solved", "没猜中"));
    fill($(".content"), h("p.answer", { lang }, answer), game.name === "handle" && cardOf(answer, rules));
    record.enter({ id, answer, won, guesses: rows.length });
    const noteSkill = ({ guesses }) =>
      guesses.length && record.enter({ id, answer, won, guesses: rows.length, skill: meanSkill(guesses) });
    if (rows.length) loadReview(review, game, answer, noteSkill);
    if (playing !== id) return;
    playing = null;
    $("h2").focus({ preventScroll: true });
    $(".fields").scrollIntoView({ block: "nearest" });
  }

  return () => {
    const { isOver, isBlank, state } = game;
    const now = isOver ? `${state.id} ${settings.language}` : null;
    section.hidden = !isOver;
    review.section.hidden = !isOver || isBlank;
    if (!isOver) playing = state.id;
    if (now === shown) return;
    shown = now;
    review.put();
    if (isOver) draw(state);
    else fill($(".content"));
  };
}

const meanSkill = (guesses) => Math.round(mean(guesses.map((guess) => guess.skill)));
