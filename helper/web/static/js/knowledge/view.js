// The view that looks idioms up: find them by a pattern, or chain them.

import { address, amend, goTo } from "../address.js";
import { ask } from "../api.js";
import { showStatement } from "../code.js";
import { fill, h, singly } from "../dom.js";
import { download } from "../download.js";
import { onSubmit } from "../keyboard.js";
import { t } from "../language.js";
import { empty, notice, toast } from "../messages.js";
import { Pane } from "../pane.js";
import { candidateList, IDIOMS_FIT, keepingPlace, moreButton, tally } from "../words.js";
import { summaryList } from "./card.js";

const FIRST_LISTED = 10;
const EVERY_IDIOM = 100_000;
const GLIMPSE = 200; // px of the results that should be on the screen
const EXAMPLES = ["一?一?", "AABB", "? ? hai4 ?", "jshs"];

export function knowledgeView(root) {
  const statement = h("section.statement");
  const parts = [findPart, chainPart].map((part) => part(statement));
  fill(root, [...parts.map(({ section }) => section), statement].map((section) => h("div.column", section)));
  return () => {
    // The tab's own link names no question, and leads back to the last ones.
    const isFromTab = history.state === null && !address().fields.size;
    amend(isFromTab ? { fields: parts.flatMap(({ entries }) => entries()) } : {});
    fill(statement);
    for (const { refresh } of parts) refresh();
  };
}

/**
 * A form above its results. `drawForm` is given a maker of fields, and `drawReply` a function that asks for more and
 * the request. What was asked is in the address, and what was only typed outlasts a change of language.
 */
function questionPart({ route, statement, title, drawForm, request, drawReply, prompt }) {
  const [heading, form, pane] = [h("h2"), h("form.question"), new Pane(h("div.found", h("div.content")))];
  const section = h(`section.${route}`, h("header", heading), form, pane.section);
  let [entries, asked] = [[], null]; // the question as the address has it, and as the API takes it

  const typed = () => [...new FormData(form)].map(([name, value]) => [name, value.trim()]).filter(([, value]) => value);
  const isOwn = ([name]) => [...form.elements].some((element) => name && element.name === name);

  /** On a phone the results begin below the screen. */
  function reveal() {
    if (pane.section.getBoundingClientRect().top > innerHeight - GLIMPSE) pane.section.scrollIntoView();
  }

  function load(limit = FIRST_LISTED, then = undefined) {
    if (!asked) return pane.put(empty(prompt()));
    const failed = () => {
      fill(statement);
      then?.();
    };
    const show = (reply) => {
      const content = [reply.notices.map((text) => notice(text)), drawReply(reply, () => load(limit + 100), asked)];
      keepingPlace(pane.content, () => fill(pane.content, content));
      showStatement(statement, reply.ngql, "handle");
      then?.();
    };
    pane.load(route, { ...asked, limit }, { show, failed });
  }

  function refresh() {
    const before = typed();
    const field = (name, label, sample) => {
      const placeholder = t(`e.g. ${sample}`, `如 ${sample}`);
      const maxlength = name === "used" ? 4000 : 100;
      const plain = { maxlength, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
      return h(`label.field.${name}`, h("span", label), h("input", { name, placeholder, ...plain }));
    };
    fill(heading, title());
    fill(form, drawForm(field, form));
    const named = [...address().fields].filter(isOwn);
    const isNew = JSON.stringify(named) !== JSON.stringify(entries);
    for (const [name, value] of isNew ? named : before) {
      const element = form.elements[name];
      element[element.type === "checkbox" ? "checked" : "value"] = value;
    }
    [entries, asked] = [named, request(Object.fromEntries(named))];
    load(FIRST_LISTED, isNew ? reveal : undefined);
  }

  onSubmit(form, () => {
    asked = request(Object.fromEntries(typed()));
    entries = asked ? typed() : [];
    goTo({ fields: [...[...address().fields].filter((entry) => !isOwn(entry)), ...entries] });
    load(FIRST_LISTED, reveal);
  });
  return { section, refresh, entries: () => entries };
}

const toggle = (name, label) =>
  h("label.switch", h("span", label), h("input", { type: "checkbox", role: "switch", name }));

function findPart(statement) {
  const topics = h("select", { name: "topic" });
  let names = null; // of the topics: the Chinese by the English

  function drawTopics() {
    const options = Object.entries(names ?? {}).map(([value, chinese]) => h("option", { value }, t(value, chinese)));
    return fill(topics, h("option", { value: "" }, t("Any", "不限")), options);
  }

  async function loadTopics() {
    names = await ask("topics").catch(() => null); // a search says what is wrong
    drawTopics().value = address().fields.get("topic") ?? "";
  }

  async function save(asked) {
    const file = await ask("find/csv", { ...asked, limit: EVERY_IDIOM }).catch((error) => toast(error.message));
    if (file) download("idioms.csv", new Blob([file.csv], { type: "text/csv" }));
  }

  function drawFound(reply, more, asked) {
    const label = t("Save as CSV, for Anki or a spreadsheet", "导出 CSV，可导入 Anki 或电子表格");
    const saving = reply.count > 0 && h("p.saving", h("button.link", { onclick: singly(() => save(asked)) }, label));
    return [tally(reply.count, ...IDIOMS_FIT), candidateList(reply, { more }), saving];
  }

  function example(pattern, form) {
    const find = () => {
      form.reset();
      form.elements.pattern.value = pattern;
      form.requestSubmit();
    };
    return h("button.chip", { type: "button", onclick: find }, pattern);
  }

  const part = questionPart({
    route: "find",
    statement,
    title: () => t("Find", "查成语"),
    prompt: () => t("Type an idiom or a pattern, or fill in any of the fields.", "输入成语或模式，也可以只填其中几项。"),
    drawForm: (field, form) => [
      field("pattern", t("Idiom or pattern", "成语或模式"), "惊?骇?"),
      h("div.chips", EXAMPLES.map((pattern) => example(pattern, form))),
      field("has", t("Has", "含有"), "春"),
      field("tones", t("Tones", "声调"), "1??4"),
      field("radical", t("Radical", "部首"), t("氵", "三点水")),
      field("book", t("From", "出自"), "论语"),
      field("means", t("Means", "释义"), t("brave", "勇敢")),
      h("label.field.topic", h("span", t("Topic", "主题")), drawTopics()),
      toggle("familiar", t("Only familiar idioms", "只看常见成语")),
      h("button.primary", t("Find", "查找")),
    ],
    request: (typed) => (Object.values(typed).some(Boolean) ? { ...typed, familiar: "familiar" in typed } : null),
    drawReply: drawFound,
  });
  function refresh() {
    part.refresh();
    if (!names) loadTopics();
  }
  return { ...part, refresh };
}

function chainPart(statement) {
  return questionPart({
    route: "chain",
    statement,
    title: () => t("Chain", "成语接龙"),
    prompt: () =>
      t(
        "Each idiom begins where the last one ended. Name one to see what follows, or two to join them.",
        "填一个成语，看看能接什么；填两个，找出最短的接法。",
      ),
    drawForm: (field) => [
      field("start", t("From an idiom or a character", "起始的成语或字"), "一心一意"),
      field("end", t("To (optional)", "目标成语（可不填）"), "为所欲为"),
      field("used", t("Already used (optional)", "已用过的成语（可不填）"), "意气风发 意味深长"),
      h(
        "label.field.by",
        h("span", t("Link by", "接法")),
        h(
          "select",
          { name: "by" },
          h("option", { value: "character" }, t("Character", "同字")),
          h("option", { value: "sound" }, t("Sound", "同音")),
          h("option", { value: "tone" }, t("Tone too", "同音同调")),
        ),
      ),
      toggle("backwards", t("Backwards", "倒着接")),
      h("button.primary", t("Chain", "接龙")),
    ],
    request: (typed) => (typed.start ? { ...typed, end: typed.end || null, backwards: "backwards" in typed } : null),
    drawReply: drawChain,
  });
}

function drawChain({ start, end, by, backwards, count, summaries, spellings }, more) {
  if (!count) {
    const next = backwards
      ? t(`Nothing can come before ${start}.`, `没有能接在“${start}”前面的成语。`)
      : t(`Nothing can follow ${start}.`, `没有能接“${start}”的成语。`);
    const none = end ? t(`No chain leads from ${start} to ${end}.`, `从“${start}”接不到“${end}”。`) : next;
    return empty(none + (by === "sound" ? "" : t(" Try linking by sound.", "可以试试同音接龙。")));
  }
  const links = [...start].length > 1 ? count - 1 : count; // a character is no idiom of the chain
  const verb = backwards ? "can come before" : "can follow";
  const loop = [["link in a loop", "links in a loop"], "步首尾成环"];
  const joined = start === end ? loop : [["link", "links"], "步就能接到"];
  return [
    end ? tally(links, ...joined) : tally(count, [verb, verb], "个成语能接"),
    summaryList(summaries, spellings),
    moreButton(count - summaries.length, summaries.length, more),
  ];
}
