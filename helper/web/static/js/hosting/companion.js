// The helper's side of the companion: follows the game in the window that opened this one.

import { ask } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../language.js";
import { notice, toast } from "../messages.js";
import { onSetting } from "../settings.js";
import { keep, recallOrNothing } from "../storage.js";

const PROTOCOL = { companion: 1 };
const GAME = "https://handle.antfu.me";
const THIS_MACHINE = /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/;
const HELLO_EVERY = 2000; // ms; it finds the companion again after the game's page has been reloaded

function allowedOrigins() {
  const { origins } = recallOrNothing("companion");
  return Array.isArray(origins) ? origins : [];
}

/** Gives a function that types a word into the game's box, and says whether there was a game to type it into. */
export function followCompanion(root, hand) {
  const game = window.opener;
  if (!game) return () => false;

  const answers = new Map([GAME, ...allowedOrigins()].map((origin) => [origin, true])); // may an origin be followed?
  let followed = null; // the game's origin, while its board is being read
  let shown = "";
  let showing = Promise.resolve();
  let status = () => null;

  function say(words) {
    status = words;
    fill(root, status());
  }

  // A hello holds nothing, so it may go to an opener whose origin is not yet known.
  const hello = () => game.postMessage({ ...PROTOCOL, type: "hello" }, "*");

  function hear({ origin, source, data }) {
    if (source !== game || data?.companion !== PROTOCOL.companion || origin === "null") return;
    if (!answers.has(origin) && !THIS_MACHINE.test(origin)) return askAbout(origin);
    if (answers.get(origin) === false) return;
    if (data.type === "board") follow(origin, data.board);
    else stop(data.type === "unfamiliar" ? unfamiliar : gone);
  }

  function askAbout(origin) {
    const allow = () => {
      answers.set(origin, true);
      keep("companion", { origins: [...allowedOrigins(), origin] });
      hello();
    };
    answers.set(origin, false);
    say(() =>
      notice(
        t(
          `Follow the game at ${origin}? It will be told each word you pick.`,
          `要与 ${origin} 上的游戏同步吗？你选的词会发给它。`,
        ),
        h("button.link", { onclick: allow }, t("Follow", "同步")),
        h("button.link", { onclick: () => say(() => null) }, t("No", "不用了")),
      ),
    );
  }

  function follow(origin, board) {
    const seen = JSON.stringify(board);
    if (followed && seen === shown) return;
    [followed, shown] = [origin, seen];
    showing = showing.then(() => seen === shown && bringIn(board));
  }

  async function bringIn(board) {
    try {
      const { notices, ...played } = await ask("seen", board);
      await hand.follow(played);
      if (followed) say(() => [following(), notices.map((text) => notice(text))]);
    } catch (error) {
      if (error.kind !== "input") shown = ""; // the next hello tries again
      say(() => notice(t("The game's board could not be read. ", "无法读取游戏棋盘。") + error.message));
    }
  }

  function stop(why) {
    if (status === why) return;
    followed = null;
    hand.unfollow();
    say(why);
  }

  addEventListener("message", hear);
  onSetting(["language"], () => say(status));
  setInterval(() => (game.closed ? followed && stop(gone) : hello()), HELLO_EVERY);
  hello();

  return (word) => {
    if (!followed || game.closed) return false;
    game.postMessage({ ...PROTOCOL, type: "pick", word }, followed);
    game.focus();
    toast(t(`${word} is in the game's box. Send it there.`, `已把“${word}”填入游戏的输入框，请回到游戏提交。`));
    return true;
  };
}

const following = () =>
  h(
    "p.aside.following",
    t("Following the game. Pick a word to type it there.", "正在与游戏同步。点一个词即可填入游戏。"),
  );

const gone = () =>
  notice(t("The game's page has gone. Start the companion there again.", "游戏页面已关闭。请在那边重新启动同步脚本。"));

const unfamiliar = () =>
  notice(
    t(
      "The game's page does not look as the companion expects, so this board is not kept in step. Type your turns here.",
      "同步脚本无法识别游戏页面，已停止同步。请在这里手动输入。",
    ),
  );
