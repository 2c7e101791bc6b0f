// The best next guesses, and the two switches that choose among which words.

import { fill, h } from "../dom.js";
import { number, percent, t } from "../language.js";
import { empty } from "../messages.js";
import { Pane } from "../pane.js";
import { choose, onSetting, settings } from "../settings.js";
import { word } from "../words.js";

const SUGGESTED = 5;

const isOn = (name) => settings[name] === "on";

/** The switches that are on, as the API takes them. A review holds each guess against the same words. */
export const chosenWords = (game) =>
  Object.fromEntries((game.name === "handle" ? ["strict", "any_word"] : []).filter(isOn).map((name) => [name, true]));

/** Gives the function that brings them up to date, or hides them. */
export function suggestions(section, game, pick) {
  const pane = new Pane(section);
  const switches = [...section.querySelectorAll("[data-setting]")];

  function load(hidden = section.hidden, pause = 0, brought = null) {
    section.hidden = hidden;
    for (const input of switches) input.checked = isOn(input.dataset.setting);
    if (hidden) return pane.put();
    const wait = game.hasClues
      ? t("Weighing every guess…", "正在评估每一种猜法…")
      : t("Working out the best openers. The first time takes longest…", "正在计算最佳开局，首次会慢一些…");
    const show = (reply) => fill(pane.content, table(reply.suggestions.slice(0, SUGGESTED), reply.spellings, pick));
    pane.load("suggest", { ...game.asked, ...chosenWords(game), count: SUGGESTED }, { wait, show, pause, brought });
  }

  for (const input of switches) {
    input.addEventListener("change", () => choose(input.dataset.setting, input.checked ? "on" : "off"));
    onSetting([input.dataset.setting], () => load());
  }
  return load;
}

const columns = () => [
  {
    name: t("To finish", "预计次数"),
    title: t("Expected guesses to finish", "预计还要猜几次"),
    figure: ({ expected_guesses: guesses }) => (guesses === null ? "–" : number(guesses, 2)),
  },
  {
    name: t("Bits", "信息量"),
    title: t("Information, in bits", "信息量（比特）"),
    figure: ({ bits }) => number(bits, 1),
  },
  {
    name: t("Leaves", "剩余"),
    title: t("Candidates expected to remain", "预计还剩多少候选"),
    figure: ({ expected_remaining: remaining }) => number(remaining, 1),
  },
  {
    name: t("Wins", "猜中率"),
    title: t("Chance of being the answer", "它就是答案的概率"),
    figure: ({ probability }) => percent(probability),
  },
];

function table(suggestions, spellings, pick) {
  if (!suggestions.length) return empty(t("Nothing to suggest until something fits.", "有候选之后才能给出建议。"));
  const headings = columns().map(({ name, title }) => h("th", { scope: "col", title }, name));
  const row = (suggestion) =>
    h(
      suggestion.reason ? "tr.supposed" : "tr",
      h("th", { scope: "row", title: suggestion.reason }, word(suggestion, spellings, pick)),
      columns().map(({ figure }) => h("td", figure(suggestion))),
    );
  return h("table.figures", h("thead", h("tr", h("td"), headings)), h("tbody", suggestions.map(row)));
}
