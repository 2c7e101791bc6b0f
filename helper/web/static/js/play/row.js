// A row of the board, as /api/board gives it. The server reads and checks all text; here marks are only swapped.

export const [GREY, ORANGE, CYAN, UNKNOWN] = "012-";

export const TYPED = "typed"; // the `source` of marks that were not read from a screenshot or the game's page

const CHARACTERS = 0; // the first group of marks

export const guessOf = (row) => [row.word, ...(row.reading_given ? row.pinyin : [])].join(" ");

/** A row that is not yet coloured is written as its guess alone. */
export const written = (row) => (row.coloured ? [guessOf(row), ...row.marks].join(" ") : guessOf(row));

/** As a clue, a row that is not yet coloured says nothing. */
export const asClue = (row) => [guessOf(row), ...(row.coloured ? row.marks : row.marks.map(unknown))].join(" ");

export const hasWon = (row) => [...row.marks[CHARACTERS]].every((mark) => mark === CYAN);

/** How a cell is drawn. */
export const roleOf = ({ layer }) =>
  ({ character: "character", letter: "letter", tone: "tone", sound: "underline" })[layer] ?? "part";

const unknown = (marks) => UNKNOWN.repeat(marks.length);
const tileMarks = (row, position) => row.marks.map((marks) => marks[position]);
const shownGroups = (row, position) => row.tiles[position].cells.map((cell) => cell.group);

export const isSolid = (row, position) =>
  row.marks[CHARACTERS][position] === CYAN &&
  shownGroups(row, position).every((group) => [CYAN, row.covered].includes(row.marks[group][position]));

/** Colours that are not in sight are `held` by the name of their group, to come back. */
const byGroup = (row, marks) => Object.fromEntries(row.groups.map((name, group) => [name, marks[group]]));

/** In the game a cyan character takes its whole tile with it. What that covers is held `beneath`. */
export function painted(row, position, group, mark) {
  const [before, shown] = [tileMarks(row, position), shownGroups(row, position)];
  const all = (colour) => before.map((old, own) => (shown.includes(own) ? colour : old));
  const beneath = { ...row.held?.beneath };
  let after = before;
  if (group === CHARACTERS && mark === CYAN) {
    if (before[CHARACTERS] !== CYAN) beneath[position] = { ...beneath[position], ...byGroup(row, before) };
    after = all(row.covered);
  } else if (group === CHARACTERS && isSolid(row, position)) {
    const plain = all(row.covered === CYAN && !beneath[position] ? GREY : UNKNOWN);
    after = row.groups.map((name, own) => beneath[position]?.[name] ?? plain[own]);
  }
  after = after.with(group, mark);
  const marks = row.marks.map((marks, own) => [...marks].with(position, after[own]).join(""));
  return { ...row, marks, held: { ...row.held, beneath }, coloured: true, source: TYPED };
}

export const won = (row) => row.tiles.reduce((so, _, position) => painted(so, position, CHARACTERS, CYAN), row);

/**
 * The row in another input mode or under other rules, given its `blank` there. Each group of marks that it has ever
 * had keeps its colours, and the others are unknown.
 */
export function recast(row, blank) {
  if (!row.coloured) return blank;
  const everHad = { ...row.held?.everHad, ...byGroup(row, row.marks) };
  const marks = blank.groups.map((name, group) => everHad[name] ?? unknown(blank.marks[group]));
  const filled = (so, _, position) => (isSolid(row, position) ? painted(so, position, CHARACTERS, CYAN) : so);
  return row.tiles.reduce(filled, {
    ...blank,
    coloured: true,
    source: row.source,
    held: { ...row.held, everHad },
    marks,
  });
}

/** Whether being recast has left it parts to colour again. */
export function lacksParts({ held, tiles, marks, groups }) {
  const isLacking = (cell, position) =>
    roleOf(cell) === "part" && marks[cell.group][position] === UNKNOWN && !held.everHad[groups[cell.group]];
  return Boolean(held?.everHad) && tiles.some(({ cells }, at) => cells.some((cell) => isLacking(cell, at)));
}

/** How many tiles of one guess have colours in the two rows that cannot both be true. */
export function tilesAtOdds(row, other) {
  if (!row.coloured || !other.coloured) return 0;
  const differs = (name, group, position) => {
    const marks = [row.marks[group][position], other.marks[other.groups.indexOf(name)]?.[position] ?? UNKNOWN];
    return marks[0] !== marks[1] && !marks.includes(UNKNOWN);
  };
  return row.tiles.filter((_, position) => row.groups.some((name, group) => differs(name, group, position))).length;
}
