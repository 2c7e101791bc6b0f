// The dialog that hands out the companion.

import { h } from "../dom.js";
import { t } from "../language.js";
import { copy, openDialog, toast } from "../messages.js";

export async function openBookmarklet() {
  const response = await fetch("/companion.js").catch(() => null);
  if (!response?.ok) return toast(t("The helper does not answer.", "助手没有响应。"));
  // The whole script is in the bookmark, as the game's https page may not load one over plain http.
  // This escapes all that a browser might, so the address is no longer when it is saved.
  const href = `javascript:${encodeURI(await response.text()).replaceAll("#", "%23")}`;
  const notHere = (event) => {
    event.preventDefault();
    toast(
      t("Drag it to the bookmarks bar, and click it on the game's page.", "请把它拖到书签栏，再在游戏页面上点击。"),
    );
  };
  const copyIt = () => copy(href, t("Copied. Paste it as a bookmark's address.", "已复制，请粘贴为书签的网址。"));

  openDialog(
    t("Use beside the game", "配合游戏页面使用"),
    h(
      "p",
      t(
        "The companion reads your guesses and their colours from the game's page, and keeps the helper in step. " +
          "You type no colour.",
        "同步脚本会从游戏页面读出你的猜测和颜色，并同步给助手，不必再手动上色。",
      ),
    ),
    way(
      t(
        "On a computer, drag this to the bookmarks bar. Then click it on the game's page.",
        "在电脑上：把它拖到书签栏，然后在游戏页面上点击。",
      ),
      h("a.bookmarklet", { href, onclick: notHere }, t("Handle helper", "汉兜助手")),
    ),
    way(
      t(
        "On a phone, bookmark any page and paste this as its address. On the game's page, type the bookmark's name " +
          "in the address bar and choose it.",
        "在手机上：先收藏任意网页，把它的网址改成这段内容。然后在游戏页面的地址栏输入书签名并点选。",
      ),
      h("button", { onclick: copyIt }, t("Copy the bookmarklet", "复制书签脚本")),
    ),
    way(
      t(
        "With a userscript manager, a button waits on the game's page.",
        "装有油猴等脚本管理器时，游戏页面上会常驻一个按钮。",
      ),
      h("a", { href: "/companion.user.js" }, t("Install the userscript", "安装用户脚本")),
    ),
  );
}

const way = (how, control) => h("div.way", h("p.aside", how), control);
