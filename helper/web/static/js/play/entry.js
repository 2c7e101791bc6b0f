// The ways that turns come in: typed, pasted as text, or as a screenshot that is pasted, dropped or picked.

import { ask } from "../api.js";
import { fill, h, isTyping } from "../dom.js";
import { onSubmit } from "../keyboard.js";
import { t } from "../language.js";
import { notice } from "../messages.js";
import { settings } from "../settings.js";

const touchOnly = matchMedia("(hover: none)");
const SHAPES = { handle: { length: 4, signs: /\p{Script=Han}/gu }, wordle: { length: 5, signs: /[a-z]/gi } };

/** Gives the function that draws it. `sentToGame` may take the text to the game itself, and then says so. */
export function typedEntry(root, game, messages, sentToGame) {
  const [input, draft] = [root.querySelector(".guess"), root.querySelector(".draft")];
  const { length, signs } = SHAPES[game.name];

  function drawDraft() {
    const typed = input.value.match(signs) ?? [];
    input.placeholder = prompt(game);
    draft.hidden = game.isOver && !typed.length;
    fill(
      draft,
      Array.from({ length }, (_, position) => h("div.tile", typed[position])),
    );
  }

  // The field is emptied at once, so that the next guess can be typed, and gets its text back if that is refused.
  async function add(text, options) {
    input.value = "";
    drawDraft();
    if (sentToGame(text)) return;
    const explain = (error) => (error.mode ? offerMode(text, error.mode) : undefined);
    const added = await messages.mayBegin(() => game.add(text, options), { explain, again: () => add(text, options) });
    if (!added) input.value ||= text.replace(/\s+/g, " ");
    else if (touchOnly.matches && !input.value) input.blur(); // the keyboard would cover the tiles
    drawDraft();
  }

  function offerMode(text, mode) {
    function offer(option, value) {
      const name = root.querySelector(`[name=${option}] [value=${value}]`).textContent;
      const take = () => add(text, { [option]: value });
      return h("button.link", { onclick: take }, t(`Switch to ${name}`, `切换到${name}`));
    }
    const said = t("That turn is written for another input mode.", "这条记录是另一种输入模式的写法。");
    return notice(said, offer("mode", mode), mode === "zhuyin" && offer("rules", "bot")); // both have five groups
  }

  onSubmit(input.form, () => input.value.trim() && add(input.value));
  input.addEventListener("input", drawDraft);
  draft.addEventListener("click", () => input.focus());
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text").trim();
    if (root.hidden || !text || event.clipboardData.files.length || document.querySelector("dialog[open]")) return;
    if (isTyping(event) && !(event.target === input && !input.value && text.includes("\n"))) return;
    event.preventDefault();
    add(text);
  });
  return drawDraft;
}

function prompt({ name, isOver, isLocked }) {
  const word = name === "wordle" ? "单词" : "四字词语";
  if (isOver) return t("Type a guess to begin a new game", `输入${word}，开始新的一局`);
  return isLocked ? t("Type a guess", `输入${word}`) : t("Type a guess, or paste turns", `输入${word}，或粘贴对局记录`);
}

/** Gives the function that reads an image file. */
export function screenshotEntry(root, game, messages) {
  const picker = root.querySelector("input[type=file]");
  let latest;

  function read(file) {
    latest = file;
    const readings = {}; // by language, for the notices' sake
    const reading = () => (readings[settings.language] ??= ask("read", file));

    async function edit() {
      const board = await reading();
      if (file !== latest) return;
      if (board.hint) return game.setHint(board.hint, { rules: board.rules }); // a picture of the hint alone
      const withReading = (turn, index) =>
        board.readings[index] ? turn.replace(" ", ` ${board.readings[index].join(" ")} `) : turn;
      const turns = board.turns.map(withReading);
      return game.see({ turns, rules: board.rules });
    }

    async function remarks() {
      const check = t("Read from the screenshot. Check it against the game.", "已识别截图，请对照游戏核对一遍。");
      return [check, ...(await reading()).notices].map((text) => notice(text));
    }

    const wait = t("Reading the screenshot…", "正在识别截图…");
    return messages.mayBegin(edit, { wait, remarks, again: () => read(file) });
  }

  function take(event, files) {
    if (root.hidden || game.isLocked || !files.length) return;
    event.preventDefault();
    read(files[0]);
  }

  root.querySelector(".pick").addEventListener("click", () => picker.click());
  picker.addEventListener("change", (event) => {
    take(event, picker.files);
    picker.value = "";
  });
  document.addEventListener("paste", (event) => take(event, event.clipboardData.files));
  document.addEventListener("dragover", (event) => {
    if (root.hidden || game.isLocked || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    root.dataset.dropping = t("Drop the screenshot to read it", "松开即可识别截图");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || delete root.dataset.dropping);
  document.addEventListener("drop", (event) => {
    delete root.dataset.dropping;
    take(event, event.dataTransfer.files);
  });
  return read;
}
