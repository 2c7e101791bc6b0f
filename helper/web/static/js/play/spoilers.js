// No spoilers: its switch, which holds for every game, and Reveal, which holds for one.

import { choose } from "../settings.js";

/** Gives the function that draws the controls. */
export function spoilerControls(root, game, messages) {
  const [toggle, revealed] = [root.querySelector(".no-spoilers"), root.querySelector(".revealed")];
  const note = (spoilers) => messages.quietly(game.note({ spoilers }));

  toggle?.addEventListener("change", () => {
    const chosen = toggle.checked ? "hidden" : "shown";
    if (game.state.notes.spoilers) note(undefined).then(() => choose("spoilers", chosen));
    else choose("spoilers", chosen);
  });
  revealed.querySelector("button").addEventListener("click", () => note("hidden"));

  return () => {
    revealed.hidden = game.spoilers !== "revealed";
    if (!toggle) return;
    toggle.checked = game.spoilers !== "shown";
    toggle.classList.toggle("lifted", !revealed.hidden);
  };
}
