// The builder's pieces that come from what the graph knows: radicals, shapes, books, meanings and topics.

import { t } from "../language.js";

/** These hold of a whole idiom, so they take no position. */
export const isOfTheWhole = (kind) => ["shape", "book", "meaning", "topic"].includes(kind);

export const knowledgePrompts = () => ({
  radical: t("Type a radical, such as 氵 or 三点水", "输入部首，如 氵 或三点水"),
  shape: t("Type a shape, such as AA??", "输入格式，如 AA??"),
  book: t("Type a title, such as 论语", "输入书名，如 论语"),
  meaning: t("Type a word of its meaning", "输入释义里的词"),
  topic: t("Type a topic, such as study", "输入主题，如 学习"),
});

/** The pieces of one of these kinds for what is typed, given the `listed` ones. */
export function knowledgePieces(kind, typed, listed = []) {
  if (!typed) return listed;
  if (kind === "topic") return listed.filter(({ label }) => label.includes(typed));
  if (kind === "radical" && [...typed].length > 1) return [{ symbol: typed, label: typed }]; // the server knows names
  if (kind === "radical") return listed.filter(({ label }) => label.includes(typed));
  if (kind === "meaning") return [{ symbol: typed, label: `“${typed}”` }];
  const symbol = kind === "shape" ? typed.toUpperCase().replaceAll("？", "?") : typed.replace(/[《》]/g, "");
  const alike = listed.filter((piece) => piece.symbol.includes(symbol) && piece.symbol !== symbol);
  if (kind === "book") return symbol ? [{ symbol, label: `《${symbol}》` }, ...alike] : listed;
  return /^[A-D?]{4}$/.test(symbol) ? [{ symbol, label: symbol }] : alike;
}
