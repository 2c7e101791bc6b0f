// The console: raw nGQL, the library of queries, and results as a table or a graph.

import { ask } from "./api.js";
import { Editor } from "./console/editor.js";
import { summary, table } from "./console/table.js";
import { fill, h, press } from "./dom.js";
import { download } from "./download.js";
import { GraphView } from "./graph/view.js";
import { isComposing } from "./keyboard.js";
import { number, t } from "./language.js";
import { empty, prose, toast } from "./messages.js";
import { Pane } from "./pane.js";
import { onSetting } from "./settings.js";

const MORE_ROWS = 1000;
const MOST_ROWS = 5000;
const GLIMPSE = 160; // pixels of the result that must be on the screen

export function consoleView(root) {
  const $ = (selector) => root.querySelector(selector);
  const [editor, menu] = [new Editor(root), $(".library")];
  const [result, graph] = [new Pane($(".result")), new GraphView($(".graph"))];
  const [hints, actions] = [h("div.hints"), h("p.below")];
  result.content.before(hints);
  $(".table").after(actions);
  let [library, form, reply, asked, arriving] = [[], "table", null, null, null];

  function open(statement) {
    editor.replace(statement);
    run();
  }

  function run() {
    editor.show();
    editor.remember();
    load(editor.statement, bringIntoView);
    bringIntoView();
  }

  function load(request, then) {
    fill($(".summary"));
    showHints();
    result.load("query", request, {
      wait: t("Running…", "正在运行…"),
      show(latest) {
        [reply, asked] = [latest, request];
        if (reply.game !== request.game) editor.moveTo(reply.game);
        showHints(reply.hints);
        showResult();
        then();
      },
      failed({ line, column, hints }) {
        reply = null;
        $(".forms").hidden = true;
        showHints(hints);
        then();
        if (!line || editor.statement.text !== request.text) return;
        editor.pointAt(line, column ?? 1);
        fill($(".summary"), t(`Line ${line}, column ${column}`, `第 ${line} 行，第 ${column} 列`));
      },
    });
  }

  /** On a phone the result is below the editor. */
  function bringIntoView() {
    if (result.section.getBoundingClientRect().top > innerHeight - GLIMPSE) result.section.scrollIntoView();
  }

  function showHints(lines = []) {
    const hint = (line) => h("p.aside", prose(line));
    fill(hints, lines.map(hint));
  }

  function showResult() {
    const canDraw = reply?.drawing.vertices.length > 0;
    const isDrawn = canDraw && form === "graph";
    press($(".forms"), form);
    [$(".forms").hidden, $(".table").hidden, $(".graph").hidden] = [!canDraw, isDrawn, !isDrawn];
    actions.hidden = isDrawn || !reply?.columns.length;
    if (!reply) {
      fill($(".table"), empty(t("Run the statement, or pick one from the library.", "运行语句，或从查询库里选一条。")));
      return;
    }
    fill($(".summary"), summary(reply));
    graph.rules = reply.game === "bot" ? "bot" : "web";
    if (isDrawn) return void graph.draw(reply.drawing, remark(reply.drawing));
    const moved = reply.game !== asked.game && $(`.space [value="${reply.game}"]`).textContent;
    fill($(".table"), table(reply, moved));
    const atMost = asked.limit >= MOST_ROWS;
    fill(
      actions,
      reply.truncated && !atMost && h("button.link", { onclick: showMore }, t("More rows", "更多行")),
      h("button.link", { onclick: saveTable }, t("Save as CSV", "保存为 CSV")),
      reply.truncated && atMost && h("span.aside", t("The file holds more rows than fit here.", "文件能容纳更多行。")),
    );
  }

  function showMore() {
    const { scrollTop } = $(".table");
    load({ ...asked, limit: (asked.limit ?? MORE_ROWS) + MORE_ROWS }, () => $(".table").scrollTo({ top: scrollTop }));
  }

  async function saveTable() {
    const file = await ask("query/csv", { text: asked.text, game: asked.game }).catch((error) => error);
    if (file instanceof Error) return toast(file.message);
    download("result.csv", new Blob(["\ufeff", file.csv], { type: "text/csv" })); // Excel takes UTF-8 only with the mark
    const rows = number(file.rows);
    if (file.truncated) toast(t(`Only the first ${rows} rows were saved.`, `只保存了前 ${rows} 行。`));
  }

  async function loadLibrary() {
    library = (await ask("queries").catch(() => ({ queries: [] }))).queries; // Run says what is wrong
    const options = library.map(({ name, description }) => h("option", { value: name }, description));
    fill(menu, h("option", { value: "" }, t("Pick a query from the library…", "从查询库里选一条…")), options);
  }

  editor.area.addEventListener("input", () => (menu.value = ""));
  editor.area.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || isComposing(event)) return;
    event.preventDefault();
    run();
  });
  menu.addEventListener("change", () => {
    const query = library.find(({ name }) => name === menu.value);
    if (!query) return;
    open({ text: query.text.trimEnd(), game: "handle" });
    menu.value = query.name;
  });
  $(".run").addEventListener("click", run);
  $(".forms").addEventListener("click", ({ target }) => {
    form = target.value ?? form;
    showResult();
  });
  onSetting(["language"], () => reply && load(asked, () => {})); // its labels and hints are in one language
  addEventListener("open-in-console", ({ detail }) => {
    form = detail.form ?? form;
    scrollTo(0, 0);
    if (!root.hidden) return open(detail);
    arriving = detail; // a hidden editor cannot be typed in
    location.hash = "console";
  });

  return () => {
    editor.show();
    editor.showMenus();
    showResult();
    loadLibrary();
    if (arriving) open(arriving);
    arriving = null;
  };
}

function remark({ drawn, total, edges, chains }) {
  const [some, all] = [number(drawn), number(total)];
  const sentences = [
    drawn < total && t(`${some} of ${all} vertices are drawn.`, `共 ${all} 个顶点，只画出 ${some} 个。`),
    !edges.length && t("The result holds no edges.", "结果里没有边。"),
    chains.length > 0 && t("A chain starts at a solid vertex, and ends at a ringed one.", "接龙从实心顶点开始，到双框顶点结束。"),
    edges.some(({ positions }) => positions.length) &&
      t("The numbers on edges are positions, from 0.", "边上的数字是位置，从 0 算起。"),
  ];
  return sentences.filter(Boolean).join(" ");
}
