// The help that a puzzle gives unasked, which is the count and the cheat sheet, and its nudges.

import { ask } from "../api.js";
import { fill, h, singly } from "../dom.js";
import { t } from "../language.js";
import { toast } from "../messages.js";
import { Pane } from "../pane.js";
import { markName } from "../play/tile.js";
import { settings } from "../settings.js";
import { IDIOMS_FIT, tally, WORDS_FIT } from "../words.js";

/** Gives the function that brings it up to date. It is asked for by itself, so that the colours do not wait for it. */
export function count(section, nearBoard, game) {
  const pane = new Pane(section);
  const names = game.name === "wordle" ? WORDS_FIT : IDIOMS_FIT;
  let shown;

  return () => {
    section.hidden = !game.state.puzzle || !game.isSecret || game.isOver;
    const asked = section.hidden ? null : JSON.stringify([game.played, settings.language]);
    if (asked === shown) return;
    shown = asked;
    fill(nearBoard);
    if (!asked) return pane.put();
    const show = (reply) => fill(nearBoard, fill(pane.content, tally(reply.count, ...names)).textContent);
    pane.load("practice/play", { ...game.played, count: true }, { show });
  };
}

/** Every sound, in the best colour that it has had. */
export function drawSheet(section, { state: { outcome }, isOver }) {
  const symbol = ({ label, mark }) =>
    mark === null
      ? h("li", h("span.ink", label))
      : h("li", { "data-mark": mark, "aria-label": `${label}${t(": ", "：")}${markName(mark)}` }, h("span.ink", label));
  const group = ({ name, symbols }) => [h("h3", name), h("ul", symbols.map(symbol))];
  section.hidden = !outcome || isOver;
  fill(section.querySelector(".content"), outcome?.sheet.map(group));
}

/** Gives the function that draws them. The server leaves out what has been found, so those given are kept here. */
export function nudges(section, game, messages) {
  const given = () => game.state.notes.nudges ?? [];

  async function nudge() {
    const [{ id }, { language }] = [game.state, settings];
    const { nudges: ladder } = await ask("practice/nudge", game.played);
    const unsaid = ladder.filter(({ text }) => !given().some((old) => old.text === text));
    const isRepeat = ({ kind }) => given().some((old) => old.kind === kind && old.language !== language);
    const next = unsaid.find((step) => !isRepeat(step)) ?? unsaid[0];
    if (!next) toast(t("Any more would give it away. Try a guess.", "再说就泄底了，猜一次试试吧。"));
    else if (id === game.state.id) await game.note({ nudges: [...given(), { ...next, language }] });
  }

  section.querySelector(".nudge").onclick = singly(() => messages.attempt(nudge));

  return () => {
    const items = given().map(({ text }) => h("li", text));
    section.hidden = !game.state.puzzle || game.isOver;
    section.querySelector(".reveal").hidden = !game.isSecret;
    fill(section.querySelector(".content"), items);
  };
}
