// The helper's side of the companion: follows the game in the window that opened this one, and claims only what that
// page has confirmed.

import { ask } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../language.js";
import { notice, toast } from "../messages.js";
import { onSetting } from "../settings.js";
import { keep, recallOrNothing } from "../storage.js";
import { openBookmarklet } from "./bookmarklet.js";
import { Masked, readPage } from "./tiles.js";

const PROTOCOL = { companion: 1 };
const GAME = "https://handle.antfu.me";
const THIS_MACHINE = /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/;
const HELLO_EVERY = 1000; // ms
const MOST_UNANSWERED = 2; // hellos are counted, not timed, as a browser slows the timers of a window out of sight
const WAIT_FOR_BOX = 2000; // ms

function allowedOrigins() {
  const { origins } = recallOrNothing("companion");
  return Array.isArray(origins) ? origins : [];
}

/** Gives a function that sends a word to the game's box, and says whether there was a game to send it to. */
export function followCompanion(root, hand) {
  const game = window.opener;
  if (!game) return () => false;

  const answers = new Map([GAME, ...allowedOrigins()].map((origin) => [origin, true])); // may an origin be followed?
  let answering = null; // the game's origin, while its page answers
  let unanswered = 0;
  let isRenewed = false; // whether a script of today has answered; one that was saved earlier may be running beside it
  let latest = ""; // what the page last showed, as text
  let inHand = ""; // the game that was made of it, as text, while that is followed
  let steps = Promise.resolve(); // in order, so that a slow board cannot undo a later stop
  let status = () => null;
  let waitingForBox;

  function say(words) {
    status = words;
    fill(root, status());
  }

  // A hello holds nothing, so it may go to an opener whose origin is not yet known.
  const hello = () => game.postMessage({ ...PROTOCOL, type: "hello" }, "*");

  function hear({ origin, source, data }) {
    if (data?.companion !== PROTOCOL.companion || origin === "null") return;
    // A page that is being left is no longer the source of its last message.
    if (data.type === "gone" && (source ?? game) === game) return origin === answering && lose(gone);
    if (source !== game) return;
    if (!answers.has(origin) && !THIS_MACHINE.test(origin)) return askAbout(origin);
    if (answers.get(origin) === false) return;
    [answering, unanswered] = [origin, 0];
    isRenewed ||= data.type === "page";
    if (data.type === "typed") confirm(data);
    else if (data.type === "page" || !isRenewed) see(data);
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

  function see(message) {
    const seen = sighting(message);
    const text = JSON.stringify(seen);
    const wasTaken = inHand && !hand.isFollowed(); // as by a link that was opened in this window
    if (text === latest && !wasTaken) return;
    if (wasTaken) inHand = "";
    latest = text;
    steps = steps.then(() => text === latest && bringIn(seen));
  }

  async function bringIn({ day, board, isOld, isMasked }) {
    if (!board) return stop(isMasked ? masked : unfamiliar);
    const heard = latest;
    try {
      const { notices, ...turns } = await ask("seen", board);
      const played = { day, ...turns };
      if (JSON.stringify(played) !== inHand) await hand.follow(played);
      inHand = JSON.stringify(played);
      if (heard === latest) say(() => [following(), isOld && outdated(), notices.map((text) => notice(text))]);
    } catch (error) {
      if (error.kind !== "input") latest = ""; // the next hello tries again
      await stop(() => notice(t("The game's board could not be read. ", "无法读取游戏棋盘。") + error.message));
    }
  }

  function stop(why) {
    inHand = "";
    say(why);
    return hand.unfollow().catch(() => {}); // the view says what is wrong
  }

  function lose(why) {
    [answering, latest, isRenewed] = [null, "", false];
    say(why);
    steps = steps.then(() => stop(why));
  }

  function check() {
    if (answering && game.closed) lose(gone);
    if (answering && unanswered++ >= MOST_UNANSWERED) lose(silent);
    hello();
  }

  function pick(text) {
    if (!answering) return false;
    const word = text.trim();
    clearTimeout(waitingForBox);
    if (/^\p{Unified_Ideograph}{4}$/u.test(word)) {
      game.postMessage({ ...PROTOCOL, type: "pick", word }, answering);
      waitingForBox = setTimeout(() => toast(unconfirmed(word)), WAIT_FOR_BOX);
    } else toast(t("The game's box takes four Chinese characters.", "游戏的输入框只接受四个汉字。"));
    return true;
  }

  function confirm({ word, inBox }) {
    clearTimeout(waitingForBox);
    if (!inBox) return toast(t(`The game's page has no box for ${word}.`, `游戏页面上没有输入框，无法填入“${word}”。`));
    game.focus();
    toast(t(`${word} is in the game's box. Send it there.`, `已把“${word}”填入游戏的输入框，请回到游戏提交。`));
  }

  addEventListener("message", hear);
  onSetting(["language"], () => {
    latest = ""; // the server words its notices again
    say(status);
  });
  setInterval(check, HELLO_EVERY);
  hello();
  return pick;
}

/** What a message shows. It has no `board` if that could not be read. */
function sighting({ page, board }) {
  if (!page) return { board, isOld: true }; // a script from before 0.2.0 reads the tiles itself
  try {
    return { day: page.day, board: readPage(page) };
  } catch (error) {
    return { isMasked: error instanceof Masked };
  }
}

const following = () =>
  h(
    "p.aside.following",
    t("Following the game. Pick a word to type it there.", "正在与游戏同步。点一个词即可填入游戏。"),
  );

const unconfirmed = (word) =>
  t(`The game's page has not confirmed ${word}. Check its box.`, `游戏页面没有确认收到“${word}”，请检查它的输入框。`);

const outdated = () =>
  notice(
    t(
      "Your bookmarklet or userscript is an old one, which cannot confirm the words that you pick.",
      "你的书签脚本或用户脚本是旧版，无法确认所选的词是否已填入。",
    ),
    h("button.link", { onclick: openBookmarklet }, t("Renew it", "更新脚本")),
  );

const gone = () =>
  notice(
    t(
      "The game's page was closed or reloaded. Start the companion there again.",
      "游戏页面已关闭或刷新。请在那边重新启动同步脚本。",
    ),
  );

const silent = () =>
  notice(
    t(
      "The game's page does not answer, so this board may be behind. Go back to it, or start the companion there again.",
      "游戏页面没有响应，这里的棋盘可能不是最新的。请回到游戏页面，或在那边重新启动同步脚本。",
    ),
  );

const masked = () =>
  notice(t("The game's board is masked. Turn the mask off to go on.", "游戏棋盘开启了遮罩，关闭后即可继续同步。"));

const unfamiliar = () =>
  notice(
    t(
      "The game's page does not look as the companion expects, so this board is not kept in step. Type your turns here.",
      "同步脚本无法识别游戏页面，已停止同步。请在这里手动输入。",
    ),
  );
