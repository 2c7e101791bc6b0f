// The record as figures and two small charts, with the words that were missed.

import { ask } from "../api.js";
import { h, shape, singly } from "../dom.js";
import { download } from "../download.js";
import { openCard } from "../knowledge/card.js";
import { number, t } from "../language.js";
import { empty, toast } from "../messages.js";

const LEAST_BARS = 5;
const LATEST = 30; // games in the chart of skill
const [WIDTH, HEIGHT, LEFT, MARGIN] = [340, 88, 34, 8];

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The game with the id `current` stands out. */
export function drawRecord({ games, missed }, { current, isWordle }) {
  if (!games.length) return empty(t("Finish a puzzle, and it is counted here.", "做完一题，这里就会有战绩。"));
  const wins = games.filter((game) => game.won).map((game) => game.guesses);
  const skills = games.map((game) => game.skill).filter(Number.isFinite);
  const figure = (value, name) => h("li", h("strong", value), h("span.aside", name));
  return [
    h(
      "ul.totals",
      figure(number(games.length), t("played", "已玩")),
      figure(number(wins.length), t("won", "猜中")),
      figure(wins.length ? number(mean(wins), 1) : "–", t("guesses a win", "平均次数")),
      figure(skills.length ? number(mean(skills)) : "–", t("skill", "平均技巧")),
    ),
    h(
      "div.charts",
      h("div", h("h3", t("Guesses", "猜测次数")), spread(games, current)),
      skills.length > 1 && h("div", h("h3", t("Skill over time", "技巧走势")), skillLine(skills.slice(-LATEST))),
    ),
    missed.length > 0 && missedWords(missed, isWordle),
  ];
}

function spread(games, current) {
  const barOf = ({ won, guesses }) => (won ? guesses : "✕");
  const length = Math.max(LEAST_BARS, ...games.filter((game) => game.won).map(barOf));
  const bars = [...Array.from({ length }, (_, index) => index + 1), "✕"];
  const inBar = (bar) => games.filter((game) => barOf(game) === bar);
  const most = Math.max(...bars.map((bar) => inBar(bar).length));
  function row(bar) {
    const own = inBar(bar);
    const name = bar === "✕" ? t("Missed", "没猜中") : t(`Won in ${bar}`, `${bar} 次猜中`);
    return h(
      own.some(({ id }) => id === current) ? "li.current" : "li",
      { "aria-label": `${name}${t(": ", "：")}${own.length}` },
      h("span.aside", `${bar}`),
      h("span.length", { "--share": own.length / most }),
      h("span.aside", own.length > 0 && number(own.length)),
    );
  }
  return h("ol.spread", bars.map(row));
}

function skillLine(skills) {
  const floor = Math.min(50, ...skills) < 50 ? 0 : 50;
  const x = (index) => LEFT + (index * (WIDTH - LEFT - MARGIN)) / (skills.length - 1);
  const y = (skill) => MARGIN + ((100 - skill) * (HEIGHT - 2 * MARGIN)) / (100 - floor);
  const rule = (skill) => [
    shape("line", { x1: LEFT, x2: WIDTH, y1: y(skill), y2: y(skill) }),
    shape("text", { x: LEFT - 8, y: y(skill) }, `${skill}`),
  ];
  const label = t("Skill, oldest game first: ", "各局的技巧，从早到晚：") + skills.join(", ");
  return shape(
    "svg",
    { class: "skill", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    [floor, 100].map(rule),
    shape("polyline", { points: skills.map((skill, index) => `${x(index)},${y(skill)}`).join(" ") }),
    skills.map((skill, index) => shape("circle", { cx: x(index), cy: y(skill), r: 2.5 })),
  );
}

/** Folded, since one of them may be the puzzle in hand. */
function missedWords(words, isWordle) {
  const chip = (word) => (isWordle ? h("span.text", word) : h("button.chip", { onclick: () => openCard(word) }, word));

  async function save() {
    const file = await ask("csv", { words }).catch((error) => toast(error.message));
    if (file) download("missed.csv", new Blob([file.csv], { type: "text/csv" }));
  }

  return h(
    "details.missed",
    h("summary", t(`Missed, and coming back: ${words.length}`, `错题 ${words.length} 个，之后还会再出`)),
    h("div.chips", words.map(chip)),
    !isWordle && h("button.link", { onclick: singly(save) }, t("Save as CSV", "导出 CSV")),
  );
}
