// The card that says what an idiom means.

import { address, amend, cardsOpened, goTo } from "../address.js";
import { ask } from "../api.js";
import { showStatement } from "../code.js";
import { fill, h, singly } from "../dom.js";
import { t } from "../language.js";
import { notice, openDialog, waiting } from "../messages.js";
import { Pane } from "../pane.js";

const FAMILIARITY = { "very common": "很常见", common: "常见", uncommon: "不太常见", rare: "生僻" };
const ATTITUDES = { praise: "褒义", blame: "贬义", neutral: "中性" };
const LOOK_EVERY = 400; // ms, at a download

const spell = (syllables, spellings) => syllables.map((syllable) => spellings[syllable]).join(" ");
const languageOf = (text) => (/^\p{P}*\p{Script=Han}/u.test(text) ? "zh-Hans" : "en");

const dialog = document.querySelector("#dialog");
let isShown = false;

export function openCard(word) {
  const rules = address().card?.rules ?? document.querySelector(".play:not([hidden]) [name=rules]")?.value;
  goTo({ card: { word, rules: rules || "web" } });
  showCard();
}

/** Shows the card that the address names, or none. */
export function showCard() {
  const [{ card }, wasShown, fromDialog] = [address(), isShown, dialog.open];
  isShown = Boolean(card);
  if (!card) return wasShown && dialog.close();
  // A link to a card gets the same step behind it as a click would have left.
  if (!cardsOpened()) {
    amend({ card: null });
    goTo({ card });
  }
  openDialog(card.word, cardOf(card.word, card.rules));
  if (fromDialog) dialog.querySelector("button").focus(); // the button that had the focus is gone
}

// Closing goes back past every card, so that Back does not then open them again.
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  isShown = false;
  if (cardsOpened()) history.go(-cardsOpened());
});

/** An element that fills itself in. */
export function cardOf(text, rules) {
  const pane = new Pane(h("div.card", h("div.content")));
  const load = () => pane.load("explain", { word: text, rules }, { show });
  const show = (card) => fill(pane.content, drawCard(card, load));
  load();
  return pane.section;
}

/** Idioms with their readings and meanings. Each opens its card. */
export function summaryList(summaries, spellings) {
  const row = ({ word, pinyin, meaning }) =>
    h(
      "li",
      h(
        "button.word",
        { title: t("What it means", "查看释义"), onclick: () => openCard(word) },
        h("span.text", { lang: "zh-Hans" }, word),
        h("span.reading", spell(pinyin, spellings)),
      ),
      h("span.meaning", meaning),
    );
  return h("ol.words", summaries.map(row));
}

function drawCard(card, reload) {
  const statement = h("section");
  showStatement(statement, card.ngql, "handle");
  addEventListener("open-in-console", () => dialog.close(), { once: true });
  const familiarity = t(card.familiarity, FAMILIARITY[card.familiarity]);
  return [
    card.notices.map((text) => notice(text)),
    h("p.aside", h("span.sounds", spell(card.pinyin, card.spellings)), card.listed && ` · ${familiarity}`),
    card.remarks.map((text) => notice(text)),
    card.offer !== "" && drawOffer(card.offer, reload),
    drawTexts(card),
    card.groups.map(({ title, summaries }) => [h("h3", title), summaryList(summaries, card.spellings)]),
    h("h3", t("Characters", "逐字解析")),
    h("ul.characters", card.characters.map((character) => drawCharacter(character, card.spellings))),
    h("details", h("summary.aside", t("How this was asked", "查询语句")), statement),
    h("p.aside", t(`From ${card.credits.join(", ")}`, `来源：${card.credits.join("、")}`)),
  ];
}

/** Downloads the dictionary, and then asks for the card again. */
function drawOffer(terms, reload) {
  const status = h("div", { role: "status" });
  const button = h("button", { onclick: singly(begin) }, t("Download a dictionary", "下载成语词典"));
  const ours = ({ downloads }) => downloads.find(({ name }) => name === "dictionary");

  async function begin() {
    button.disabled = true;
    try {
      let download = ours(await ask("downloads/dictionary", { accept: true }));
      while (download.state === "running") {
        fill(status, waiting(`${download.step || download.title}…`));
        await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY));
        download = ours(await ask("downloads"));
      }
      if (download.error) throw new Error(download.error);
      reload();
    } catch (error) {
      fill(status, notice(error.message));
      button.disabled = false;
    }
  }

  return h("div.offer", button, h("p.aside", terms), status);
}

function drawTexts(card) {
  const written = card.written.includes("explanation") && [" ", h("span.tag", t("model-written", "模型撰写"))];
  const texts = [
    [t("Meaning", "释义"), card.explanation, written],
    [t("English", "英文"), card.english],
    [t("Attitude", "褒贬"), t(card.attitude, ATTITUDES[card.attitude])],
    [t("Topics", "主题"), card.topics.join(t(", ", "、"))],
    [t("Origin", "出处"), card.origin || (card.book && `《${card.book}》`)],
    [t("Example", "例句"), card.example],
  ];
  const link = h("a", { href: card.link, target: "_blank", rel: "noreferrer" }, t("zdic.net", "汉典 zdic.net"));
  return h(
    "dl",
    texts
      .filter(([, text]) => text)
      .map(([name, text, note]) => [h("dt", name), h("dd", { lang: languageOf(text) }, text, note)]),
    card.link !== "" && [h("dt", t("Look up", "查词典")), h("dd", link)],
  );
}

function drawCharacter({ character, pinyin, readings, radical, strokes, components, gloss }, spellings) {
  const others = spell(readings.filter((reading) => reading !== pinyin), spellings);
  const facts = [
    others && t(`also ${others}`, `又读 ${others}`),
    radical && t(`radical ${radical[0]}`, `${radical[0]}部`),
    strokes && t(`${strokes} stroke${strokes === 1 ? "" : "s"}`, `${strokes} 画`),
    components.join("+"),
  ];
  return h(
    "li",
    h("span.glyph", { lang: "zh-Hans" }, character),
    h("p", h("span.sounds", spellings[pinyin]), " ", h("span", { lang: "en" }, t(gloss, ""))),
    h("p.aside", facts.filter(Boolean).join(" · ")),
  );
}
