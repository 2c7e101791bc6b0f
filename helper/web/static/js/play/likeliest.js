// What a report says: the likeliest words, the marks in doubt, and what is known without naming a word.

import { h, singly } from "../dom.js";
import { cardButton } from "../knowledge/meanings.js";
import { percent, t } from "../language.js";
import { notice } from "../messages.js";
import { explained, moreButton, word } from "../words.js";

const REMOTE = 0.01; // a word that needs a slip, and is less likely than this, is greyed
const ROUNDING = 1e-9;
const LEAST_FULL_BAR = 0.2; // so that the best of many poor chances does not look like a good one

/** The report as it is when every colour is known to be right. */
export const withoutSlips = (report) => ({ ...report, likeliest: report.candidates, none_of_these: 0, doubts: [] });

/** One ranked list. A word that needs a slip to fit stands apart with its reason, and a tap on that will `mend` it. */
export function likeliestList(report, { pick, mend, more }) {
  const { likeliest, spellings, meanings } = report;
  const chance = (probability) => [
    h("span.bar", { "--share": Math.min(1, probability / Math.max(likeliest[0].probability, LEAST_FULL_BAR)) }),
    h("span.figure", percent(probability)),
  ];
  function row(likely) {
    const card = likely.pinyin.length > 0 && cardButton(likely.word);
    const meaning = card && h("span.meaning", meanings?.[likely.word]);
    const doubtful = likely.doubtful && likely.listed; // of an unlisted word, its reason says as much
    const found = word({ ...likely, doubtful }, spellings, pick);
    const below = likely.reason ? reasons(likely, mend) : meaning;
    const supposed = likely.probability < REMOTE ? "li.supposed.remote" : "li.supposed";
    return h(likely.reason ? supposed : "li", found, chance(likely.probability), card, below);
  }
  return [h("ol.words", likeliest.map(row)), theRest(report, more)];
}

/** The words that the list leaves out, with their chance, and the chance of a word that is not even among those. */
function theRest({ likeliest, count, none_of_these: none }, more) {
  const left = count - likeliest.filter((likely) => !likely.reason).length;
  if (!likeliest.length) return moreButton(left, 0, more);
  const unshown = likeliest.reduce((rest, { probability }) => rest - probability, 1 - none);
  const further = moreButton(left, likeliest.length, more) || (unshown > ROUNDING && moreNearMisses(more));
  return h(
    "div.rest",
    further && [further, h("span.figure", percent(unshown))],
    none > 0 && h("p.none", h("span", t("None of these", "以上都不是")), h("span.figure", percent(none))),
  );
}

const moreNearMisses = (more) => h("button.link.more", { onclick: singly(more) }, t("More", "更多"));

/** Where two explanations are close, each has its own line. */
function reasons(likely, mend) {
  return (likely.explanations.length > 1 ? likely.explanations : [likely]).map((slip, index) => {
    const text = h("span", index > 0 && t("or ", "或者"), slip.reason);
    if (!mend || !(slip.mended || slip.rules)) return h("p.reason", text);
    const action = slip.rules ? t("Switch", "切换") : t("Mend", "改正");
    return h("button.reason", { onclick: singly(() => mend(slip)) }, text, h("span.action", action));
  });
}

/** The word that won, with all of its meaning. */
export function answerList({ word: text, pinyin, tiles }) {
  const spellings = Object.assign({}, ...tiles.map(({ readings }) => readings));
  return h("ol.words.won", h("li", word({ word: text, pinyin }, spellings), explained({ word: text, pinyin })));
}

/** The likeliest word, for a screen too small to show the list beside the board. */
export function atAGlance({ likeliest: [first], spellings, doubts }) {
  if (!first) return doubts.length > 0 && h("span.caveat", t("A mark is in doubt", "有颜色存疑"));
  const caveat = first.reason && h("span.caveat", t("see why", "需核对"));
  return [word(first, spellings), h("span.figure", percent(first.probability)), caveat];
}

export function doubtNotices({ doubts }, mend) {
  const button = (doubt) => h("button.link", { onclick: singly(() => mend(doubt)) }, t("Mend", "改正"));
  return doubts.map((doubt) => notice(doubt.text, mend && button(doubt)));
}

export function remarks({ notices, known }) {
  const lines = known.map((line) => h("li", line));
  return [notices.map((text) => notice(text)), lines.length > 0 && h("ul.known", lines)];
}

/** The sounds that no clue rules out, as the game's own table of them shows. */
export function stillPossible({ possible }) {
  const names = { initial: t("Initials", "声母"), final: t("Finals", "韵母"), zhuyin: t("Symbols", "注音符号") };
  const name = (layer) => names[layer] ?? t("Keys", "按键");
  return Object.entries(possible).map(([layer, symbols]) => [
    h("dt", t(`${name(layer)} still possible`, `还可能出现的${name(layer)}`)),
    h("dd", symbols.map((symbol) => (layer === "final" ? symbol.replace("v", "ü") : symbol)).join(" ")),
  ]);
}
