// The view for practice: the same table as for any game, with a puzzle to colour it.

import { ask } from "../api.js";
import { fill, h, singly } from "../dom.js";
import { t } from "../language.js";
import { spoilerControls } from "../play/spoilers.js";
import { table } from "../play/table.js";
import { onSetting } from "../settings.js";
import { drawRecord } from "./charts.js";
import { ending } from "./ending.js";
import { count, drawSheet, nudges } from "./help.js";
import { Puzzle } from "./puzzle.js";
import { Record } from "./record.js";
import { copyResult, fromLink, openChallenge, VIEWS } from "./sharing.js";

/** `name` is "handle" or "wordle". */
export function practiceView(root, name) {
  const record = new Record(name);
  const game = new Puzzle(name, record);
  const $ = (selector) => root.querySelector(selector);
  const openLink = (fields) => game.visit(fromLink(fields));
  const { messages, show, onDraw } = table(root, game, { kind: "practice", openLink });
  let topics;

  function onClick(selector, act) {
    for (const button of root.querySelectorAll(selector)) button.onclick = singly(act);
  }

  function drawControls() {
    const { isOver, isUnderWay, state } = game;
    const [next, tries] = [state.rows.length + 1, state.outcome?.tries];
    fill($(".tries"), tries && t(`Guess ${next} of ${tries}`, `第 ${next} 次，共 ${tries} 次机会`));
    $(".entry").hidden = $(".progress").hidden = $(".tools").hidden = isOver;
    $(".rules-in-brief").hidden = !game.isBlank || isOver;
    $(".restart").disabled = isUnderWay;
    $(".give-up").disabled = $(".tools .challenge").disabled = !state.puzzle;
    for (const control of root.querySelectorAll(".game [name]:not(.mode)"))
      control.disabled = isUnderWay || state.apart;
    $(".which").value = name;
    drawSheet($(".sheet"), game);
  }

  function showRecord() {
    fill($(".record .content"), drawRecord(record, { current: game.state.id, isWordle: name === "wordle" }));
  }

  async function listTopics() {
    topics ??= await ask("topics").catch(() => undefined); // the board says what is wrong
    const option = ([value, chinese]) => h("option", { value }, t(value || "Any topic", chinese));
    const menu = fill($("[name=topic]"), [["", "不限主题"], ...Object.entries(topics ?? {})].map(option));
    menu.value = game.state.topic ?? "";
  }

  async function restart() {
    if (await messages.attempt(() => game.restart())) $(".guess").focus();
  }

  onClick(".restart, .next", restart);
  onClick(".give-up", () => messages.attempt(() => game.giveUp()));
  onClick(".challenge", () => openChallenge(game));
  onClick(".squares", () => copyResult(game));
  $(".which").addEventListener("change", ({ target }) => (location.hash = VIEWS[target.value]));
  record.addEventListener("change", showRecord);
  onSetting(["language"], () => game.state.puzzle && messages.quietly(game.translate()));
  onDraw(drawControls, showRecord, spoilerControls(root, game, messages), count($(".count"), $(".fitting"), game));
  onDraw(nudges($(".nudges"), game, messages), ending(root, game, record));

  return (link) => {
    if (name === "handle") listTopics();
    return show(link);
  };
}
