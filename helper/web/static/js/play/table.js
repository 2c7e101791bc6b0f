// What every game has, wherever it is played: its board, its options and its results.

import { fill, singly } from "../dom.js";
import { t } from "../language.js";
import { onSetting } from "../settings.js";
import { onKeptElsewhere } from "../storage.js";
import { board } from "./board.js";
import { typedEntry } from "./entry.js";
import { Messages } from "./messages.js";
import { results } from "./results.js";
import { sourceNotice } from "./source.js";

const valueName = (control) => (control.type === "checkbox" ? "checked" : "value");

/**
 * Lays it out in `root`. `kind` is "helper" or "practice", and `openLink` is given the fields of a link.
 * Gives its `messages`, the function to `show` it, and `onDraw`, which takes more things to keep up to date.
 */
export function table(root, game, { kind, openLink, sentToGame = () => false }) {
  root.append(document.querySelector("#play").content.cloneNode(true));
  const belongs = ({ dataset }) => dataset.only.split(" ").every((only) => [game.name, kind].includes(only));
  for (const part of root.querySelectorAll("[data-only]")) if (!belongs(part)) part.remove();
  const $ = (selector) => root.querySelector(selector);

  const messages = new Messages($(".messages"), game);
  const options = [...root.querySelectorAll(".game [name]")];
  const { draw: drawBoard, pointAt } = board(root, game, messages);
  const loadResults = results(root, game, { pick, mend, pointAt });
  const drawings = [drawBoard, drawOptions, typedEntry(root, game, messages, sentToGame)];
  let opening; // of the saved game, from when the table is first shown

  function drawOptions() {
    fill($(".source"), sourceNotice(game, messages));
    for (const control of options) control[valueName(control)] = game.state[control.name] ?? "";
    if ($(".mode")) $(".mode").hidden = game.state.rules === "bot"; // it has pinyin alone
  }

  function refresh({ afresh = false } = {}) {
    root.classList.toggle("unopened", !game.isOpen);
    if (root.hidden) return;
    for (const draw of drawings) draw();
    if (game.isOpen) loadResults(afresh);
  }

  async function changeOption({ target }) {
    await messages.attempt(() => game.recast({ [target.name]: target[valueName(target)] }));
    drawOptions(); // one that was refused goes back to what it was
  }

  function mend(slip, asked) {
    messages.attempt(() => game.mend(slip, asked));
  }

  async function pick(word) {
    if (sentToGame(word)) return;
    if (!(await messages.mayBegin(() => game.add(word)))) return;
    [...root.querySelectorAll(".board .row")].at(-1)?.querySelector("button")?.focus();
    if (game.isLocked && !game.isOver) $(".entry").scrollIntoView({ block: "nearest" });
  }

  /** Opens a game from outside the page. If that fails, the message says which one it was. */
  const bringIn = (open, about) => messages.attempt(open, { about, wait: t("Loading the game…", "正在载入对局…") });

  const openSaved = () =>
    bringIn(
      () => game.catchUp().finally(refresh),
      () => t("The saved game cannot be opened. ", "无法打开保存的对局。"),
    );

  game.addEventListener("change", () => refresh());
  game.addEventListener("busy", () => ($(".board").ariaBusy = game.isBusy));
  onKeptElsewhere(game.key, () => opening && !game.state.apart && openSaved());
  onSetting(["spoilers"], () => refresh());
  for (const control of options) control.addEventListener("change", changeOption);
  $(".reveal").addEventListener(
    "click",
    singly(() => messages.quietly(game.note({ spoilers: "revealed" }))),
  );

  async function show(link) {
    refresh({ afresh: true });
    await (opening ??= openSaved());
    const about = () => t("This link cannot be opened. ", "无法打开这个链接。");
    if (link) await bringIn(async () => openLink(link), about);
  }

  return { messages, show, onDraw: (...more) => drawings.push(...more) };
}
