// The no-spoiler mode's help, a step at a time.

import { fill, h } from "../dom.js";
import { Pane } from "../pane.js";
import { choose } from "../settings.js";

/** Gives the function that starts them afresh. */
export function nudges(section, game) {
  const [pane, next] = [new Pane(section), section.querySelector(".nudge")];
  let given = 0;

  next.addEventListener("click", () => {
    const wanted = ++given;
    pane.load("nudge", game.described, {
      show(reply) {
        const steps = reply.nudges.filter((nudge) => nudge.kind !== "count"); // the count is on the page already
        fill(
          pane.content,
          steps.slice(0, wanted).map((nudge) => h("li", nudge.text)),
        );
        next.disabled = wanted >= steps.length;
      },
      failed: () => (given = wanted - 1),
    });
  });
  section.querySelector(".reveal").addEventListener("click", () => choose("spoilers", "revealed"));

  return (secret) => {
    section.hidden = !secret;
    given = 0;
    next.disabled = false;
    pane.put();
  };
}
