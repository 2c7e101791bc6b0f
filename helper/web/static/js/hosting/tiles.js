// Reads tiles from the pieces of the game's page that the companion sends.

/** The page is not built as the helper knows it. A guess at its meaning could hide the answer. */
class Unfamiliar extends Error {}

/** The mask that the game offers for sharing hides the dots of ü. */
export class Masked extends Error {}

function expected(found, what) {
  if (!found) throw new Unfamiliar(what);
  return found;
}

const has = (element, name) => element.classList.contains(name);
const textOf = (element) => element.textContent.trim();

const COLOURS = { "text-ok": 2, "text-mis": 1, op80: 0, op35: 0 };
const TONE_SHAPES = { "M3.35 ": 1, "M16.581 ": 2, "M1.70711 ": 3, "M4.12282 ": 4 };

/** The board as /api/seen takes it. */
export function readPage({ day, settings, rows, hint }) {
  expected(day, "day");
  const mode = readMode(settings);
  const played = expected(rows, "board").map((row) => readRow(rebuilt(row), mode));
  return { mode, rows: played, hint: hint && readHint(hint) };
}

/** Elements of no namespace can be searched, but do nothing, whatever their names. */
function rebuilt(copy) {
  if (typeof copy === "string") return copy;
  const [name, attributes, children] = copy;
  const element = document.createElementNS(null, name);
  for (const [key, value] of attributes) if (/^[a-z][\w-]*$/.test(key)) element.setAttribute(key, value);
  element.append(...children.map(rebuilt));
  return element;
}

/** From the settings that are on. Their words are in simplified or traditional characters. */
function readMode(settings) {
  const names = { pinyin: /^拼音$/, zhuyin: /^注音$/, sogou: /^搜狗/, xiaohe: /^小[鹤鶴]/ };
  const mode = Object.keys(names).find((name) => settings.some((text) => names[name].test(text.trim())));
  return expected(mode, "input mode");
}

function readRow(row, mode) {
  if (row.querySelector(".bg-current")) throw new Masked();
  const faces = [...row.querySelectorAll(".tile > .back")];
  expected(faces.length === 4, "row");
  return faces.map((face) => readTile(face, mode, (element) => colourOf(face, element)));
}

function readHint({ settings, face }) {
  const mode = readMode(settings);
  return { mode, tile: readTile(rebuilt(face), mode, () => null) };
}

function colourOf(face, element) {
  if (has(face, "bg-ok")) return 2;
  const names = Object.keys(COLOURS).filter((name) => has(element, name));
  expected(names.length === 1, "colour");
  return COLOURS[names[0]];
}

function readTile(face, mode, colour) {
  const [character, sound] = face.children;
  expected(face.children.length === 2 && /^(\p{Script=Han}|\?)$/u.test(textOf(character)), "character");
  const parts = mode === "zhuyin" ? zhuyinParts(sound) : latinParts(sound);
  expected(parts.length <= 3, "reading");
  const [tone, toneElement] = readTone(sound);
  return {
    character: { text: textOf(character), mark: colour(character) },
    parts: parts.map(([text, element]) => ({ text, mark: colour(element) })),
    tone: { text: `${tone}`, mark: toneElement && colour(toneElement) },
  };
}

const zhuyinParts = (sound) => [...sound.querySelectorAll("span")].map((symbol) => [textOf(symbol), symbol]);

/** The final is set letter by letter, with a dotless i under a tone mark, and ü as a u under two drawn dots. */
function latinParts(sound) {
  return [...sound.querySelectorAll("[mx-1px]")].map((part) => {
    const letters = [...part.children];
    if (!letters.length) return [textOf(part), part];
    const spelled = letters.map((letter) => (letter.querySelector("circle") ? "v" : textOf(letter).replace("ı", "i")));
    return [spelled.join(""), expected(letters[0].firstElementChild, "final")];
  });
}

/** The tone, and what shows its colour: a digit, a drawn mark, or for a neutral tone without digits, nothing. */
function readTone(sound) {
  const digit = sound.querySelector("[ml-1px]");
  if (digit) return [expected(textOf(digit).match(/^[0-4]$/), "tone")[0], digit];
  const drawings = [...sound.querySelectorAll("svg")].filter((svg) => !svg.querySelector("circle"));
  const drawing = expected(drawings[0], "tone");
  const outline = drawing.querySelector("path")?.getAttribute("d");
  if (!outline) return [0, null];
  const start = Object.keys(TONE_SHAPES).find((known) => outline.startsWith(known));
  return [TONE_SHAPES[expected(start, "tone")], drawing];
}
