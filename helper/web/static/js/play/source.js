// Says where the game in hand comes from, when it is not the player's own.

import { h, singly } from "../dom.js";
import { t } from "../language.js";

const origins = () => ({
  link: t("A shared game.", "这是别人分享的对局。"),
  companion: t("From the game's page.", "这一局来自游戏页面。"),
  challenge: t("A friend's challenge.", "这是朋友出的题。"),
});

export function sourceNotice(game, messages) {
  const { apart, source } = game.state;
  if (!apart || (source === "companion" && game.isLocked)) return null;
  const where = t(" It is in this tab only, and your own is kept.", "只在这个标签页里，你自己的对局还在。");
  const action = (name, edit) => h("button.link", { onclick: singly(() => messages.attempt(edit)) }, name);
  return h(
    "div.notice",
    h("span", origins()[source] ?? t("A second game.", "这是另一局。"), where),
    h(
      "span.shortcuts",
      action(t("Back to my game", "回到我的对局"), () => game.leave()),
      source !== "challenge" && action(t("Make it my game", "设为我的对局"), () => game.adopt()),
    ),
  );
}
