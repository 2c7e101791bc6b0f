// The view for playing Handle or Wordle: joins a game to its board, its controls and its results.

import { fill, isTyping } from "../dom.js";
import { onSubmit } from "../keyboard.js";
import { t } from "../language.js";
import { copy, notice, waiting } from "../messages.js";
import { choose, onSetting, settings } from "../settings.js";
import { recall, Unreadable } from "../storage.js";
import { board } from "./board.js";
import { screenshotEntry, typedEntry } from "./entry.js";
import { Game } from "./game.js";
import { fromLink, linkTo } from "./link.js";
import { nudges } from "./nudges.js";
import { results } from "./results.js";
import { openReview } from "./review.js";

export function playView(root, name) {
  root.append(document.querySelector("#play").content.cloneNode(true));
  for (const foreign of root.querySelectorAll(`[data-only]:not([data-only=${name}])`)) foreign.remove();
  const $ = (selector) => root.querySelector(selector);

  const game = new Game(name);
  const isHandle = name === "handle";
  const isSecret = () => isHandle && settings.spoilers === "hidden";
  const hideAgain = () => isHandle && settings.spoilers === "revealed" && choose("spoilers", "hidden");
  const drawBoard = board(root, game);
  const loadResults = results(root, game, pick);
  const resetNudges = isHandle ? nudges($(".nudges"), game) : () => {};

  /** Runs an edit that asks the server, shows its notices or its failure, and says whether it was made. */
  async function attempt(edit, wait = t("Working…", "请稍候…")) {
    fill($(".messages"), waiting(wait));
    try {
      const notices = await edit();
      fill($(".messages"), Array.isArray(notices) && notices.map((text) => notice(text)));
      return true;
    } catch (error) {
      fill($(".messages"), notice(error.message));
      return false;
    }
  }

  function drawControls() {
    const { mode, hard, hint, rows } = game.state;
    $(".undo").disabled = !game.canUndo;
    $(".restart").disabled = $(".share").disabled = game.isBlank;
    $(".review").disabled = !rows.length || (isSecret() && !game.answer);
    $(".draft").hidden = Boolean(game.answer);
    if (!isHandle) return void ($(".hard").checked = hard);
    $(".mode").value = mode;
    $(".no-spoilers").checked = settings.spoilers !== "shown";
    if (document.activeElement !== $(".hint")) $(".hint").value = hint;
  }

  function refresh() {
    drawBoard();
    drawControls();
    resetNudges(isSecret());
    loadResults(isSecret());
  }

  async function pick(word) {
    if (await attempt(() => game.add(word))) $(".board .row:last-child .cell").focus();
  }

  function undo() {
    attempt(() => game.undo());
  }

  function restart() {
    hideAgain();
    game.restart();
    fill($(".messages"));
    $(".guess").focus();
  }

  function share() {
    const link = linkTo(game.described, isHandle && settings.spoilers !== "shown");
    copy(link, t("Link copied. It opens wherever the helper runs.", "链接已复制，在运行着助手的电脑上都能打开。"));
  }

  async function changeMode() {
    const made = await attempt(async () => {
      await game.setMode($(".mode").value);
      const recolour = t(
        "This mode splits syllables another way. Colour the dashed parts again, or undo.",
        "这种模式的音节拆法不同。请重新为虚线框里的部分上色，或撤销。",
      );
      return game.state.rows.length ? [recolour] : [];
    });
    if (!made) drawControls();
  }

  /** Opens a game from outside the page. If that fails, the message says which one it was. */
  function bringIn(open, unreadable) {
    return attempt(
      async () => {
        try {
          await open();
        } catch (error) {
          const why = t("It is damaged, or from a newer release.", "它已损坏，或来自较新的版本。");
          throw new Error(`${unreadable}${error instanceof Unreadable ? why : error.message}`);
        }
      },
      t("Loading the game…", "正在载入…"),
    );
  }

  async function restore() {
    const kept = recall(name);
    if (kept) await game.open(kept, { restored: true });
  }

  async function follow(fields) {
    const shared = fromLink(fields);
    if (shared.noSpoilers && isHandle) choose("spoilers", "hidden");
    hideAgain();
    await game.open(shared);
  }

  game.addEventListener("change", refresh);
  typedEntry(root, game, attempt);
  $(".undo").addEventListener("click", undo);
  $(".restart").addEventListener("click", restart);
  $(".share").addEventListener("click", share);
  $(".review").addEventListener("click", () => openReview(game));
  document.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    if (!isUndo || root.hidden || (isTyping(event) && event.target.value) || document.querySelector("dialog[open]"))
      return;
    event.preventDefault();
    undo();
  });
  if (isHandle) {
    const setHint = () => attempt(() => game.setHint($(".hint").value.trim()));
    screenshotEntry(root, game, attempt, hideAgain);
    onSubmit($(".options"), setHint);
    $(".hint").addEventListener("change", setHint);
    $(".mode").addEventListener("change", changeMode);
    $(".no-spoilers").addEventListener("change", ({ target }) =>
      choose("spoilers", target.checked ? "hidden" : "shown"),
    );
    onSetting(["spoilers"], refresh);
  } else {
    $(".hard").addEventListener("change", ({ target }) => game.change({ hard: target.checked }));
  }

  let restored;
  return async (link) => {
    drawBoard();
    drawControls();
    await (restored ??= bringIn(restore, t("The saved game cannot be opened. ", "无法打开保存的对局。")));
    if (link) await bringIn(() => follow(link), t("This link cannot be opened. ", "无法打开这个链接。"));
    refresh();
  };
}
