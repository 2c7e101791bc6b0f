// All that follows from the board: candidates, suggestions, the graph, the clues and the nGQL.

import { showStatement } from "../code.js";
import { fill, h, icon } from "../dom.js";
import { GraphView } from "../graph/view.js";
import { number, t } from "../language.js";
import { Pane } from "../pane.js";
import { Sight } from "../sight.js";
import { IDIOMS_FIT, keepingPlace, tally, WORDS_FIT } from "../words.js";
import {
  answerList,
  atAGlance,
  doubtNotices,
  likeliestList,
  remarks,
  stillPossible,
  withoutSlips,
} from "./likeliest.js";
import { hasWon } from "./row.js";
import { chosenWords, suggestions } from "./suggestions.js";

const FIRST_LISTED = 8;
const BETWEEN_TAPS = 300; // ms; a row takes many taps to colour, and only the last matters

/**
 * Gives the function that brings them up to date. While the game is secret, no idiom is even asked for.
 * The player may `pick` a word or `mend` a slip, and the board is asked to `pointAt` the marks in doubt.
 */
export function results(root, game, { pick, mend, pointAt }) {
  const $ = (selector) => root.querySelector(selector);
  const [candidates, picture, clues] = [".candidates", ".picture", ".clues"].map((section) => new Pane($(section)));
  const [pictureSight, cluesSight] = [new Sight(picture.section), new Sight(clues.section, $(".statement"))];
  const loadSuggestions = suggestions($(".suggestions"), game, pick);
  const graph = new GraphView(picture.content);
  const isWordle = game.name === "wordle";
  let [isSecret, showsFast, last] = [false, false, {}];

  function loadCandidates(limit, { also = ["meanings"], pause, then } = {}) {
    const asked = game.asked;
    const actions = {
      pick: !game.answer && pick,
      mend: !game.isLocked && ((slip) => mend(slip, asked)),
      more: () => candidates.isBusy || loadCandidates(limit + 100), // it would cut off the rest of a new turn
    };
    const wait =
      isWordle && !game.hasClues
        ? t("Loading Wordle's words into the graph…", "正在把 Wordle 的单词导入图谱…")
        : t("Searching the graph…", "正在查询图谱…");

    function show(reply) {
      const report = game.isCertain ? withoutSlips(reply) : reply;
      const count = tally(report.count, ...(isWordle ? WORDS_FIT : IDIOMS_FIT));
      const won = game.answer && answerList(game.state.rows.find(hasWon));
      const list = isSecret || won ? [won, doubtNotices(report, actions.mend)] : likeliestList(report, actions);
      keepingPlace(candidates.content, () => fill(candidates.content, count, remarks(report), list));
      fill($(".glance"), atAGlance(report), h("span.aside", count.textContent), icon("down"));
      fill($(".possible"), game.hasClues && stillPossible(report));
      pointAt(report.doubts);
      then?.(report);
    }

    function failed() {
      picture.content.hidden = clues.content.hidden = true;
      fill($(".statement"));
      fill($(".glance"), h("span.aside", t("No results. See why", "查询失败，查看原因")), icon("down"));
    }

    return candidates.load("candidates", { ...asked, limit, also }, { wait, show, failed, pause });
  }

  /** What is in view comes with the candidates. The rest is asked for by itself, when it comes into view. */
  function loadTurn(pause) {
    const asked = game.asked;
    const listed = game.answer ? 1 : FIRST_LISTED;
    const limit = game.hasClues && !isSecret ? listed : 0; // before the first guess the openers matter most
    const hidesAdvice = isSecret || Boolean(game.answer);
    const advice = game.hasClues && !hidesAdvice && !Object.keys(chosenWords(game)).length;
    const wanted = { meanings: limit > 1, graph: pictureSight.isInView, statement: cluesSight.isInView, advice };
    const loadGraph = () => picture.load("graph", asked, { show: (drawing) => drawGraph(drawing, asked) });
    const loadClues = () => clues.load("ngql", asked, { show: drawClues, failed: () => fill($(".statement")) });

    function then({ graph: drawing, statement }) {
      if (drawing) drawGraph(drawing, asked);
      else if (!isSecret) pictureSight.when(loadGraph);
      if (statement) drawClues(statement);
      else cluesSight.when(loadClues);
    }

    const loaded = loadCandidates(limit, { also: Object.keys(wanted).filter((part) => wanted[part]), pause, then });
    loadSuggestions(hidesAdvice, pause, advice ? loaded.then((reply) => reply?.advice) : null);
  }

  function drawGraph(drawing, asked) {
    const [drawn, total] = [drawing.drawn, drawing.total].map((count) => number(count));
    const part = t(`The likeliest ${drawn} of ${total}.`, `共 ${total} 个，只画出最可能的 ${drawn} 个。`);
    picture.content.hidden = false;
    graph.draw(drawing, drawing.drawn < drawing.total ? part : "", asked);
  }

  function drawClues({ clues: sentences, ...statements }) {
    const lines = sentences.length ? sentences : [t("None yet.", "暂无线索。")];
    clues.put(lines.map((text) => h("li", text)));
    drawStatement(statements);
  }

  function drawStatement(statements) {
    const swap = () => {
      showsFast = !showsFast;
      drawStatement(statements);
      $(".swap").focus();
    };
    const label = showsFast
      ? t("Show the one that is easier to read", "显示更易读的语句")
      : t("Show the faster one that is run", "显示实际运行的语句（更快）");
    const graphName = game.state.rules === "bot" ? "bot" : game.name;
    showStatement($(".statement"), showsFast ? statements.fast_ngql : statements.ngql, isSecret ? null : graphName);
    if (statements.fast_ngql !== statements.ngql)
      $(".statement").append(h("button.link.swap", { onclick: swap }, label));
  }

  function hideSpoilers() {
    candidates.put();
    clues.put();
    graph.clear();
    for (const part of [".glance", ".statement", ".possible"]) fill($(part));
  }

  function cancel() {
    for (const waiting of [picture, clues, pictureSight, cluesSight]) waiting.cancel();
  }

  function withhold() {
    last = {};
    cancel();
    hideSpoilers();
    loadSuggestions(true);
  }

  $(".glance").addEventListener("click", () => candidates.section.scrollIntoView());

  return (afresh) => {
    for (const section of [candidates.section, picture.section, clues.section, $(".statement")])
      section.hidden = !game.showsResults;
    picture.section.hidden ||= game.isSecret;
    $(".glance").hidden = game.isBlank || !game.showsResults;
    if (!game.showsResults) return withhold();
    const { asked, isSecret: secret, isOver, isLocked, state } = game;
    const now = JSON.stringify([asked, secret, isOver, isLocked]);
    if (now === last.asked && !afresh) return;
    if (secret && !isSecret) {
      hideSpoilers();
      $(".clues details").open = true;
    }
    const guesses = JSON.stringify([state.id, secret, state.rows.map((row) => row.word)]);
    const pause = guesses === last.guesses && !afresh && !isOver ? BETWEEN_TAPS : 0;
    [last, isSecret] = [{ asked: now, guesses }, secret];
    pointAt([]);
    cancel();
    loadTurn(pause);
  };
}
