// Names the statements of the history so that no two look alike.

import { t } from "../language.js";

const LONGEST_TITLE = 60;
const DESCRIPTION = /^\/\* (.+)\n\s+(.*\p{Script=Han}.*) \*\//u; // of a library query
const WORD = /(?:\/\*\w+\*\/)?(?:"[^"]*"|\[[^\]]*\])|[^\s"]+/g;
const PARAMETER = /^\/\*\w+\*\//;

/** Each has a title, the values of its parameters, and the words at which it parts from others of that title. */
export function namesOf(statements) {
  const all = statements.map(({ text, game }) => ({ title: titleOf(text), words: [...(text.match(WORD) ?? []), game] }));
  return all.map(({ title, words }) => {
    const rivals = all.filter((other) => other.title === title);
    const partings = rivals.map((other) => words.findIndex((word, index) => word !== other.words[index]));
    const telling = words.filter((word, index) => partings.includes(index) || /^\/\*\w+\*\/["[]/.test(word));
    return [...telling.map((word) => word.replace(PARAMETER, "")), title].join(" · "); // a menu cuts off the end
  });
}

function titleOf(text) {
  const [, english, chinese] = text.match(DESCRIPTION) ?? [];
  const bare = text.replaceAll(/\/\*[^]*?\*\//g, "").replaceAll(/\s+/g, " ");
  return [...(t(english, chinese) || bare.trim() || text)].slice(0, LONGEST_TITLE).join("");
}
