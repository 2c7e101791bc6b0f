// Lays a drawing out in columns, one for each step of a chain, and one for each kind of the other vertices.

import { t } from "../language.js";
import { widthOf } from "./style.js";

const LINE = 29;
const HEADING = 34;
const LEAST_GAP = 16; // between columns
const ARROW_GAP = 26;
const LABEL_GAP = 80; // before words that are joined to other words

const ofKind = (kind, width, name = () => kind) => ({ holds: (v) => v.kind === kind, width, name });

const COLUMNS = [
  ofKind("shelf", 0.8, () => t("Shelves", "书架")),
  ofKind("glyph", 0.8, () => t("Glyphs", "字形")),
  ofKind("radical", 0.8, () => t("Radicals", "部首")),
  ofKind("component", 0.8, () => t("Components", "部件")),
  ofKind("character", 0.8, () => t("Characters", "字")),
  { holds: (v) => v.kind === "letter" && v.mark, width: 1, name: () => t("Clues", "线索") },
  { ...ofKind("idiom", 1.3, () => t("Idioms", "成语")), leads: true },
  { ...ofKind("word", 1.3, () => t("Words", "单词")), leads: true },
  ofKind("syllable", 1.1, () => t("Syllables", "音节")),
  { holds: (v) => v.kind === "part" || v.kind === "tone", width: 0.9, name: () => t("Parts", "声韵调") },
  ofKind("letter", 1, () => t("Letters", "字母")),
  ofKind("sound", 1, () => t("Sounds", "读音")),
  ofKind("meaning", 1.3, () => t("Meanings", "释义")),
  ofKind("keyword", 1.1, () => t("Keywords", "关键词")),
  ofKind("topic", 1.1, () => t("Topics", "主题")),
  ofKind("book", 1.3, () => t("Books", "出处")),
];

/**
 * Where each vertex and heading goes, in pixels. The vertex `pin.id` stays at `pin.x` and `pin.y`; if that leaves too
 * little room to its left, all moves right by `shift`, for the frame to scroll back.
 */
export function inColumns({ vertices, edges, chains }, width, pin) {
  const columns = columnsOf(vertices, edges, chains);
  const pinned = columns.find(({ members }) => members.some(({ id }) => id === pin?.id));
  const across = pinned ? placeAround(columns, pinned, pin.x, width) : { width: place(columns, 0, width), shift: 0 };

  // The words keep their order. Every other vertex goes level with its neighbours, so that few edges cross.
  const lines = Math.max(4, ...columns.map((column) => column.members.length));
  const span = Math.max(lines * LINE * (lines < 12 ? 1.3 : 1), pin ? pin.y + LINE - HEADING : 0);
  const positions = new Map(pinned && [[pin.id, { x: pinned.x, y: pin.y }]]);
  const lead = chains.length ? 0 : Math.max(columns.findIndex(({ leads }) => leads), 0);
  const fromLead = (column) => Math.abs(columns.indexOf(column) - lead);
  for (const column of columns.toSorted((a, b) => fromLead(a) - fromLead(b))) {
    const { members, x, leads } = column;
    const evenly = (index) => HEADING + ((index + 0.5) * span) / members.length;
    const wishes = members
      .map(({ id }, index) => ({ id, y: (!leads && levelOf(id, edges, positions)) || evenly(index) }))
      .sort((a, b) => a.y - b.y)
      .map(({ id, y }, index) => ({ id, y: (y + evenly(index)) / 2 }));
    const levels = column === pinned ? spacedAround(wishes, pin) : spaced(wishes, 0, HEADING + span - LINE / 2);
    for (const { id, y } of levels) positions.set(id, { x, y });
  }
  const bottom = Math.max(HEADING + span, ...[...positions.values()].map(({ y }) => y + LINE / 2));
  return { ...across, positions, height: bottom + 8, headings: columns.map(({ name, x }) => ({ name: name(), x })) };
}

function columnsOf(vertices, edges, chains) {
  const steps = stepColumns(chains);
  const others = new Set(vertices.filter((v) => !COLUMNS.some(({ holds }) => holds(v))).map(({ kind }) => kind));
  const kinds = [...COLUMNS, ...[...others].map((kind) => ofKind(kind, 1.3))]; // any other tag, under its own name
  const removes = removesOf(vertices, edges);
  const byRemove = (column) =>
    [...new Set(removes.values())].sort((a, b) => a - b).map((remove) => ({
      ...column,
      holds: (v) => column.holds(v) && (removes.get(v.id) ?? 0) === remove,
      gap: remove > 0 && LABEL_GAP,
    }));
  const possible = [...steps, ...kinds.flatMap(byRemove)];
  const columnOf = new Map(vertices.map((vertex) => [vertex, possible.find((column) => column.holds(vertex))]));
  const gap = edges.some(({ type }) => type) ? ARROW_GAP : LEAST_GAP;
  return possible.flatMap((column) => {
    const members = vertices.filter((vertex) => columnOf.get(vertex) === column);
    const widest = Math.max(6 * column.name().length - LEAST_GAP / 2, ...members.map(widthOf));
    return members.length ? { ...column, members, least: widest + (column.gap || gap) } : [];
  });
}

/** A vertex of several chains stands at its earliest step. */
function stepColumns(chains) {
  const length = Math.max(0, ...chains.map((chain) => chain.length));
  return Array.from({ length }, (_, step) => ({
    holds: ({ id }) => chains.some((chain) => chain[step] === id),
    width: step % 2 ? 0.8 : 1.3,
    name: () => (step === 0 ? t("Start", "起点") : step === length - 1 ? t("End", "终点") : ""),
  }));
}

/** An idiom that is first met as another's synonym stands one column further on, and so for any edge within a kind. */
function removesOf(vertices, edges) {
  const kinds = new Map(vertices.map(({ id, kind }) => [id, kind]));
  const removes = new Map([[null, 0]]); // every kind has its first column
  for (const { source, target } of edges) {
    const [near, far] = removes.has(target) ? [target, source] : [source, target];
    if (!removes.has(near)) removes.set(near, 0);
    if (!removes.has(far)) removes.set(far, kinds.get(near) === kinds.get(far) ? removes.get(near) + 1 : 0);
  }
  return removes;
}

const sumOf = (columns, name) => columns.reduce((sum, column) => sum + column[name], 0);

/** Gives each column its `x`, from `left` on. Returns where they end, which is past `right` if they need more room. */
function place(columns, left, right) {
  const spare = Math.max(right - left - sumOf(columns, "least"), 0) / sumOf(columns, "width");
  for (const column of columns) {
    const room = column.least + spare * column.width;
    column.x = left + room / 2;
    left += room;
  }
  return Math.max(left, right);
}

function placeAround(columns, pinned, x, width) {
  const at = columns.indexOf(pinned);
  const [before, after, half] = [columns.slice(0, at), columns.slice(at + 1), pinned.least / 2];
  const shift = Math.max(Math.ceil(sumOf(before, "least") + half - x - 0.01), 0);
  pinned.x = x + shift;
  place(before, 0, pinned.x - half);
  return { width: place(after, pinned.x + half, width + shift), shift };
}

function levelOf(id, edges, positions) {
  const ends = edges.flatMap(({ source, target }) => (source === id ? [target] : target === id ? [source] : []));
  const levels = ends.flatMap((end) => positions.get(end)?.y ?? []);
  return levels.reduce((sum, y) => sum + y, 0) / levels.length;
}

/** Ascending wishes, moved until they are a line apart and between `top` and `bottom`. */
function spaced(wishes, top, bottom) {
  let last = top - LINE;
  return wishes
    .map(({ id, y }) => ({ id, y: (last = Math.max(y, last + LINE)) }))
    .map(({ id, y }, index) => ({ id, y: Math.min(y, bottom - (wishes.length - 1 - index) * LINE) }));
}

/** Those that have no room above the pinned vertex go below it. */
function spacedAround(wishes, pin) {
  const others = wishes.filter(({ id }) => id !== pin.id);
  const room = Math.max(Math.floor((pin.y - HEADING - LINE / 2) / LINE), 0);
  const above = Math.min(room, others.filter(({ y }) => y < pin.y).length);
  return [
    ...spaced(others.slice(0, above), 0, pin.y - LINE),
    ...spaced(others.slice(above), pin.y + LINE, Infinity),
  ];
}
