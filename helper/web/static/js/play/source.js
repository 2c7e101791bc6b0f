// Says where the game in hand comes from, when it is not the player's own.

import { h, singly } from "../dom.js";
import { t } from "../language.js";

const origins = () => ({
  link: t("A shared game, in this tab only.", "分享的对局，只在本标签页。"),
  companion: t("A game from Handle's page.", "这一局来自游戏页面。"),
  challenge: t("A friend's challenge.", "这是朋友出的题。"),
});

export function sourceNotice(game, messages) {
  const { apart, source } = game.state;
  if (!apart || (source === "companion" && game.isLocked)) return null;
  const where = t(" Your own is kept.", "你自己的还在。");
  const action = (name, edit) => h("button.link", { onclick: singly(() => messages.attempt(edit)) }, name);
  return h(
    "div.notice",
    h("span", origins()[source] ?? t("A second game, in this tab only.", "另一局，只在本标签页。"), where),
    h(
      "span.shortcuts",
      action(t("Back to my game", "回到我的对局"), () => game.leave()),
      source !== "challenge" && action(t("Make it my game", "设为我的对局"), () => game.adopt()),
    ),
  );
}
