// Starts the page, and shows the view that the address names.

import { address, amend, withoutCard } from "./address.js";
import { ask } from "./api.js";
import { builderView } from "./builder.js";
import { consoleView } from "./console.js";
import { fill, icon } from "./dom.js";
import { startHosting } from "./hosting/index.js";
import { neverLoseFocus } from "./keyboard.js";
import { showCard } from "./knowledge/card.js";
import { knowledgeView } from "./knowledge/view.js";
import { number, t, translate } from "./language.js";
import { playView } from "./play/view.js";
import { practiceView } from "./practice/view.js";
import { onSetting, settings, toggle } from "./settings.js";

const root = (name) => document.querySelector(`#${name}-view`);

const handle = playView(root("handle"), "handle", (word) => hosting.picked(word));

/** Each view is a function that brings it up to date, given the fields of a shared link if there are any. */
const views = new Map([
  ["handle", handle.show],
  ["practice", onFirstVisit(root("practice"), (view) => practiceView(view, "handle"))],
  ["practice-wordle", onFirstVisit(root("practice-wordle"), (view) => practiceView(view, "wordle"))],
  ["wordle", playView(root("wordle"), "wordle").show],
  ["idioms", knowledgeView(root("idioms"))],
  ["builder", builderView(root("builder"))],
  ["console", consoleView(root("console"))],
]);

/** A view that is laid out only once it is wanted. */
function onFirstVisit(view, layOut) {
  let show;
  return (link) => {
    if (!show) {
      show = layOut(view);
      addIcons(view);
      translate();
    }
    return show(link);
  };
}

function addIcons(part) {
  for (const button of part.querySelectorAll("[data-icon]")) button.prepend(icon(button.dataset.icon));
}

function route({ oldURL } = {}) {
  if (!oldURL || withoutCard(oldURL) !== withoutCard()) showView();
  showCard();
}

function showView() {
  const { view, fields } = address();
  const shown = views.has(view) ? view : "handle";
  for (const name of views.keys()) root(name).hidden = name !== shown;
  for (const tab of document.querySelectorAll("nav a"))
    tab.ariaCurrent = `#${shown}`.startsWith(tab.hash) ? "page" : null;
  // A game's link is opened once: after that, a reload must bring back the game as it has gone on.
  if (fields.size && shown !== "idioms") amend({ view: shown, fields: [] });
  views.get(shown)(fields.size ? fields : undefined);
}

function showSettings() {
  document.querySelector("#theme").ariaPressed = settings.theme === "dark";
  document.querySelector("#palette").ariaPressed = settings.palette === "colour-blind";
}

async function showLoaded() {
  const status = await ask("status").catch(() => null); // the view says what is wrong
  if (!status) return;
  const idioms = number(status.idioms);
  const server = `NebulaGraph ${status.location}`.trim();
  const store = status.store === "nebula" ? t(server, ` ${server}`) : t("the embedded store", "内嵌存储");
  const loaded = t(`${idioms} idioms, on ${store}.`, `共 ${idioms} 个成语，使用${store}。`);
  fill(document.querySelector("#loaded"), loaded);
}

function showAll() {
  translate();
  showSettings();
  route();
  showLoaded();
}

addIcons(document);
for (const button of document.querySelectorAll(".settings button")) button.onclick = () => toggle(button.id);
onSetting(["theme", "palette"], showSettings);
onSetting(["language"], showAll);
addEventListener("hashchange", route);
neverLoseFocus(document.querySelector("main"));
showAll();

/** What comes from outside the page goes on Handle's board, whichever view is open. */
const onHandle = (act) => (given) => {
  if (root("handle").hidden) location.hash = "handle";
  return act(given);
};
const followed = {
  follow: onHandle((seen) => handle.game.follow(seen)),
  unfollow: () => handle.game.unfollow(),
  isFollowed: () => handle.game.isLocked,
};
const hosting = startHosting({ followed, read: onHandle(handle.read), reloaded: showAll });
