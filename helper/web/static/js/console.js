// The console: raw nGQL, the library of queries, and results as a table or a graph.

import { ask } from "./api.js";
import { highlighted } from "./code.js";
import { fill, h, press } from "./dom.js";
import { GraphView } from "./graph/view.js";
import { number, t } from "./language.js";
import { empty } from "./messages.js";
import { Pane } from "./pane.js";
import { keep, recallOrNothing } from "./storage.js";

const FIRST_TEXT = 'MATCH (x:idiom)-[e:with_character]->(c:character)\nWHERE id(c) == "龙"\nRETURN x, e, c\nLIMIT 12';

export function consoleView(root) {
  const $ = (selector) => root.querySelector(selector);
  const [editor, menu, space] = [$("textarea"), $(".library"), $(".space")];
  const [result, graph] = [new Pane($(".result")), new GraphView($(".graph"))];
  let [library, form, reply] = [[], "table", null];

  // The text area is transparent, and lies over a coloured copy of its text.
  function showText(fault) {
    fill($(".editor pre"), highlighted(`${editor.value}\n`, fault));
    keep("console", { text: editor.value, game: space.value });
  }

  function open({ text, game }) {
    [editor.value, space.value] = [text, game];
    run();
  }

  function run() {
    const text = editor.value;
    showText();
    fill($(".summary"));
    result.load(
      "query",
      { text, game: space.value },
      {
        wait: t("Running…", "正在运行…"),
        show(latest) {
          reply = latest;
          showResult();
        },
        failed({ line, column }) {
          reply = null;
          if (!line || editor.value !== text) return;
          const offset = offsetOf(text, line, column ?? 1);
          showText(Math.min(offset, text.trimEnd().length - 1));
          editor.focus();
          editor.setSelectionRange(offset, offset);
          fill($(".summary"), t(`Line ${line}, column ${column}`, `第 ${line} 行，第 ${column} 列`));
        },
      },
    );
  }

  function showResult() {
    press($(".forms"), form);
    [$(".table").hidden, $(".graph").hidden] = [form !== "table" && Boolean(reply), form !== "graph" || !reply];
    if (!reply)
      return void fill(
        $(".table"),
        empty(t("Run the statement, or pick one from the library.", "运行语句，或从查询库里选一条。")),
      );
    fill($(".summary"), summary(reply));
    if (form === "table") fill($(".table"), table(reply));
    else graph.draw(reply.drawing, remark(reply.drawing));
  }

  async function loadLibrary() {
    library = (await ask("queries").catch(() => ({ queries: [] }))).queries; // Run says what is wrong
    const options = library.map(({ name, description }) => h("option", { value: name }, description));
    fill(menu, h("option", { value: "" }, t("Pick a query from the library…", "从查询库里选一条…")), options);
  }

  const kept = recallOrNothing("console");
  editor.value = typeof kept.text === "string" ? kept.text : FIRST_TEXT;
  space.value = kept.game === "wordle" ? "wordle" : "handle";

  editor.addEventListener("input", () => {
    menu.value = "";
    showText();
  });
  editor.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
    event.preventDefault();
    run();
  });
  menu.addEventListener("change", () => {
    const query = library.find(({ name }) => name === menu.value);
    if (query) open({ text: query.text.trimEnd(), game: "handle" });
  });
  $(".run").addEventListener("click", run);
  $(".forms").addEventListener("click", ({ target }) => {
    form = target.value ?? form;
    showResult();
  });
  addEventListener("open-in-console", ({ detail }) => {
    location.hash = "console";
    scrollTo(0, 0);
    open(detail);
  });

  return () => {
    showText();
    showResult();
    loadLibrary();
  };
}

/** The server counts columns in code points, and JavaScript in UTF-16 units. */
function offsetOf(text, line, column) {
  const lines = text.split("\n");
  const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")];
  return before.join("\n").length;
}

function summary({ rows: { length }, truncated, seconds }) {
  const [rows, time] = [number(length), `${number(seconds * 1000)} ms`];
  if (truncated) return t(`The first ${rows} rows · ${time}`, `前 ${rows} 行 · ${time}`);
  return t(`${rows} ${length === 1 ? "row" : "rows"} · ${time}`, `${rows} 行 · ${time}`);
}

function remark({ drawn, total }) {
  if (!total)
    return t("A graph needs vertices, edges or paths, as in RETURN x.", "返回顶点、边或路径才能画图，例如 RETURN x。");
  const [some, all] = [number(drawn), number(total)];
  return drawn < total ? t(`${some} of ${all} vertices are drawn.`, `共 ${all} 个顶点，只画出 ${some} 个。`) : "";
}

function table({ columns, printed }) {
  if (!columns.length) return empty(t("Done. The statement returns no table.", "已执行，该语句不返回表格。"));
  const head = h(
    "tr",
    columns.map((name) => h("th", { scope: "col" }, name)),
  );
  return h(
    "table",
    h("thead", head),
    h(
      "tbody",
      printed.map((row) =>
        h(
          "tr",
          row.map((cell) => h("td", h("div", cell))),
        ),
      ),
    ),
  );
}
