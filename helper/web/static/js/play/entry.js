// The ways that turns come in: typed, pasted as text, or as a screenshot that is pasted, dropped or picked.

import { ask } from "../api.js";
import { fill, h, isTyping } from "../dom.js";
import { onSubmit } from "../keyboard.js";
import { t } from "../language.js";

const SHAPES = { handle: { length: 4, signs: /\p{Script=Han}/gu }, wordle: { length: 5, signs: /[a-z]/gi } };

/** `attempt` runs an edit and says what came of it. */
export function typedEntry(root, game, attempt) {
  const [input, draft] = [root.querySelector(".guess"), root.querySelector(".draft")];
  const { length, signs } = SHAPES[game.name];

  function drawDraft() {
    const typed = input.value.match(signs) ?? [];
    fill(
      draft,
      Array.from({ length }, (_, position) => h("div.tile", typed[position])),
    );
  }

  // The field is emptied at once, so that the next guess can be typed, and gets its text back if that is refused.
  async function add(text) {
    input.value = "";
    drawDraft();
    if (!(await attempt(() => game.add(text)))) input.value ||= text.replace(/\s+/g, " ");
    drawDraft();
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
  drawDraft();
}

export function screenshotEntry(root, game, attempt, onNewGame) {
  const picker = root.querySelector("input[type=file]");
  let latest;

  function read(file) {
    latest = file;
    attempt(
      async () => {
        const { turns, readings, notices } = await ask("read", file);
        if (file !== latest) return [];
        const withReading = (turn, index) =>
          readings[index] ? turn.replace(" ", ` ${readings[index].join(" ")} `) : turn;
        // A later screenshot of the same game keeps its hint, and what was revealed.
        const goesOn = game.state.rows.every((row, index) => turns[index]?.startsWith(row.word));
        if (!goesOn) onNewGame();
        await game.open({ turns: turns.map(withReading), hint: goesOn ? game.state.hint : "" });
        return [t("Read from the screenshot. Check it against the game.", "已从截图读入，请与游戏核对。"), ...notices];
      },
      t("Reading the screenshot…", "正在读取截图…"),
    );
  }

  function take(event, files) {
    if (root.hidden || !files.length) return;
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
    if (root.hidden || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    root.dataset.dropping = t("Drop the screenshot to read it", "松开即可读取截图");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || delete root.dataset.dropping);
  document.addEventListener("drop", (event) => {
    delete root.dataset.dropping;
    take(event, event.dataTransfer.files);
  });
}
