// A result as a table, and in words.

import { h } from "../dom.js";
import { number, t } from "../language.js";
import { empty } from "../messages.js";

export function summary({ rows: { length }, truncated, total, seconds }) {
  const [rows, time] = [number(length), `${number(seconds * 1000)} ms`];
  if (!truncated) return t(`${rows} ${length === 1 ? "row" : "rows"} · ${time}`, `${rows} 行 · ${time}`);
  if (total === null)
    return t(`The first ${rows} rows, of too many to count · ${time}`, `前 ${rows} 行，总数太多未能统计 · ${time}`);
  return t(`${rows} of ${number(total)} rows · ${time}`, `共 ${number(total)} 行，显示前 ${rows} 行 · ${time}`);
}

/** `moved` is the name of the graph that the statement went to, if it did. */
export function table({ columns, printed, brief }, moved) {
  if (!columns.length && moved) return empty(t(`Statements now run on ${moved}.`, `之后的语句将在“${moved}”图上运行。`));
  if (!columns.length) return empty(t("Done. The statement returns no table.", "已执行，该语句不返回表格。"));
  const heading = (name) => h("th", { scope: "col" }, name);
  const cell = (whole, short) =>
    h("td", short === whole ? h("div", whole) : h("details", h("summary", short), h("div", whole)));
  const row = (cells, at) => h("tr", cells.map((whole, column) => cell(whole, brief[at][column])));
  return h("table", h("thead", h("tr", columns.map(heading))), h("tbody", printed.map(row)));
}
