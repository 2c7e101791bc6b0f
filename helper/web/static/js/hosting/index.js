// What the page does beyond its own window: the companion, the home screen, and the first visit's offer.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { openBookmarklet } from "./bookmarklet.js";
import { followCompanion } from "./companion.js";
import { offerDownloads } from "./downloads.js";
import { install } from "./install.js";

/** `followed` takes the game's board, `read` a screenshot, and `reloaded` is told when the word list has changed. */
export function startHosting({ followed, read, reloaded }) {
  const [following, offers] = [h("div", { role: "status" }), h("div")];
  document.querySelector("#offer").append(following, offers);
  document.querySelector("#companion").onclick = openBookmarklet;
  install(read);
  fitToSite(offers, reloaded);
  return { picked: followCompanion(following, followed) };
}

async function fitToSite(offers, reloaded) {
  const site = await ask("site").catch(() => null); // the view says what is wrong
  if (site?.console === false) document.documentElement.dataset.console = "off";
  if (site?.downloads) offerDownloads(offers, reloaded);
}
