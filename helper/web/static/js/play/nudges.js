// The no-spoiler mode's help, a step at a time. The steps given so far stand until the clues change.

import { fill, h, singly } from "../dom.js";
import { Pane } from "../pane.js";
import { settings } from "../settings.js";

/** Gives the function that brings them up to date. */
export function nudges(section, game, messages) {
  const [pane, next] = [new Pane(section), section.querySelector(".nudge")];
  const clues = () => JSON.stringify(game.asked);
  const stepsGiven = () => (game.state.notes.nudged?.clues === clues() ? game.state.notes.nudged.steps : 0);
  let shown;

  next.onclick = singly(() => messages.quietly(game.note({ nudged: { clues: clues(), steps: stepsGiven() + 1 } })));

  return () => {
    section.hidden = !game.isSecret || Boolean(game.answer);
    const wanted = section.hidden ? 0 : stepsGiven();
    const asked = `${wanted} ${settings.language} ${clues()}`;
    if (asked === shown) return;
    shown = asked;
    next.disabled = false;
    if (!wanted) return pane.put();
    pane.load("nudge", game.asked, {
      show(reply) {
        const steps = reply.nudges.filter((nudge) => nudge.kind !== "count"); // the count is on the page already
        const items = steps.slice(0, wanted).map((nudge) => h("li", nudge.text));
        fill(pane.content, items);
        next.disabled = wanted >= steps.length;
      },
    });
  };
}
