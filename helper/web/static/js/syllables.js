// Finds syllables by however their beginning is typed: lü, lv or lu:, with a tone's digit, its accent or neither.

import { t } from "./language.js";

const ACCENTS = "\u0304\u0301\u030c\u0300"; // tones 1 to 4

/** The letters, with v for ü, and the tone if there is one. */
export function soundAndTone(spelling) {
  const signs = spelling.normalize("NFKD").replace(/u\u0308|u:/g, "v");
  const accented = [...ACCENTS].findIndex((accent) => signs.includes(accent)) + 1;
  const tone = signs.match(/[0-5]$/)?.[0].replace("5", "0") ?? (accented ? `${accented}` : "");
  const letters = signs.replace(/\p{Mark}|[0-5]$/gu, "");
  // Pinyin drops the dots after j, q, x and y, and people drop them in lüe and nüe too.
  return [letters.replace(/^([jqxy])v/, "$1u").replace(/^([ln])ue/, "$1ve"), tone];
}

/** Shortest first, after a piece for any tone if a whole syllable was typed without one. */
export function matchingSyllables(syllables, typed) {
  const [sound, tone] = soundAndTone(typed);
  const matching = syllables.filter(({ symbol }) => {
    const [ownSound, ownTone] = soundAndTone(symbol);
    return ownSound.startsWith(sound) && ownTone.startsWith(tone);
  });
  const whole = !tone && matching.find(({ symbol }) => soundAndTone(symbol)[0] === sound);
  const label = `${sound.replace("v", "ü")}*`;
  const anyTone = whole ? [{ symbol: whole.symbol.slice(0, -1), label, note: t("any tone", "不限声调") }] : [];
  return [...anyTone, ...matching.toSorted((a, b) => a.symbol.length - b.symbol.length)];
}
