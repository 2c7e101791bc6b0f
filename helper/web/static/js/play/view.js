// The view for a game of Handle or Wordle that is played somewhere else, with the tools that bring it in.

import { isTyping } from "../dom.js";
import { isComposing } from "../keyboard.js";
import { t } from "../language.js";
import { copy } from "../messages.js";
import { screenshotEntry } from "./entry.js";
import { Game } from "./game.js";
import { hintField } from "./hints.js";
import { fromLink, linkTo } from "./link.js";
import { nudges } from "./nudges.js";
import { openReview } from "./review.js";
import { spoilerControls } from "./spoilers.js";
import { table } from "./table.js";

/** `sentToGame` may take a word to the game's own page, and then says so. */
export function playView(root, name, sentToGame = () => false) {
  const game = new Game(name);
  const $ = (selector) => root.querySelector(selector);
  const { messages, show, onDraw } = table(root, game, {
    kind: "helper",
    sentToGame: (word) => game.isLocked && sentToGame(word),
    openLink: (fields) => game.visit(fromLink(fields)),
  });
  const undo = () => messages.attempt(() => game.undo());

  function restart() {
    messages.attempt(() => game.restart());
    $(".guess").focus();
  }

  function drawTools() {
    $(".try").hidden = !game.isOpen || !game.isBlank || game.isLocked;
    $(".undo").disabled = !game.canUndo;
    $(".share").disabled = game.isBlank;
    $(".restart").disabled = game.isBlank || game.isLocked;
    for (const control of root.querySelectorAll(".pick, .game [name]")) control.disabled = game.isLocked;
    $(".review").disabled = !game.state.rows.length || (game.isSecret && !game.answer);
  }

  $(".undo").addEventListener("click", undo);
  $(".restart").addEventListener("click", restart);
  $(".share").addEventListener("click", () =>
    copy(linkTo(game.described, game.spoilers !== "shown"), t("Link copied.", "链接已复制。")),
  );
  $(".review").addEventListener("click", () => openReview(game));
  document.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z" && !isComposing(event);
    if (!isUndo || root.hidden || (isTyping(event) && event.target.value) || document.querySelector("dialog[open]"))
      return;
    event.preventDefault();
    if (game.canUndo) undo();
  });
  onDraw(drawTools);
  if (name !== "handle") return { show };

  onDraw(hintField($(".hint"), game, messages), spoilerControls(root, game, messages));
  onDraw(nudges($(".nudges"), game, messages));
  return { show, game, read: screenshotEntry(root, game, messages) };
}
