// Cytoscape draws on a canvas, which CSS does not reach, so the theme is read off the page and handed to it.

import { h } from "../dom.js";

export function graphStyle(container) {
  const probe = container.appendChild(h("span"));
  const read = (property, name) => {
    probe.style.setProperty(property, `var(--${name})`);
    return getComputedStyle(probe).getPropertyValue(property);
  };
  const names = ["ink", "muted", "line", "edge", "surface", "sunken", "exact", "on-exact", "near"];
  const [ink, muted, line, edge, surface, sunken, exact, onExact, near] = names.map((name) => read("color", name));
  const [serif, sans, mono] = ["serif", "sans", "mono"].map((name) => read("font-family", name).replaceAll('"', ""));
  probe.remove();

  const rules = {
    node: {
      label: "data(label)",
      width: (node) => widthOf(node.data()),
      height: 23,
      shape: "round-rectangle",
      "corner-radius": 5,
      "background-color": sunken,
      color: muted,
      "font-family": mono,
      "font-size": 12.5,
      "text-valign": "center",
      "text-margin-y": 0.5,
      "overlay-opacity": 0,
    },
    "node[kind='meaning'], node[kind='keyword'], node[kind='topic']": { "font-family": sans, color: ink },
    "node[kind='tone']": { "font-family": sans, "font-size": 12 },
    "node[kind='character'], node[kind='idiom']": { "font-family": serif, "font-size": 15, color: ink },
    "node[kind='letter'], node[kind='word']": { "font-family": sans, "text-transform": "uppercase", color: ink },
    "node[kind='idiom'], node[kind='word']": {
      height: 26,
      "font-weight": 600,
      "background-color": surface,
      "border-width": 1,
      "border-color": edge,
    },
    "node[?ends]": { "border-width": 4, "border-style": "double", "border-color": ink },
    "node[?starts]": { "background-color": ink, color: surface },
    "node[?misfit]": { "font-weight": 400, "border-style": "dashed", color: muted },
    "node[mark=0]": {
      "background-opacity": 0,
      "border-width": 1,
      "border-style": "dotted",
      "border-color": muted,
      color: muted,
      "text-opacity": 0.6,
    },
    "node[mark=2]": { "background-color": exact, color: onExact, "font-weight": 600 },
    "node[mark=1]": {
      "background-color": surface,
      "corner-radius": 12,
      "border-width": 1.5,
      "border-color": near,
      color: near,
      "font-weight": 600,
    },
    "node.chosen": { "outline-width": 2, "outline-color": ink, "outline-offset": 2 },
    edge: {
      width: 1,
      "line-color": edge,
      "line-opacity": 0.6,
      events: "no",
      label: "data(label)",
      color: muted,
      "font-family": mono,
      "font-size": 10,
      "text-background-color": surface,
      "text-background-opacity": 1,
      "text-background-padding": 1,
      "curve-style": "unbundled-bezier",
      "edge-distances": "endpoints",
      "source-endpoint": (link) => link.data("bend").leaves,
      "target-endpoint": (link) => link.data("bend").arrives,
      "control-point-weights": (link) => link.data("bend").weights,
      "control-point-distances": (link) => link.data("bend").distances,
    },
    "edge[?type]": { "target-arrow-shape": "triangle", "target-arrow-color": muted, "arrow-scale": 0.75 },
    "edge[type='with_antonym']": { "line-style": "dashed" },
    "edge[mark=2]": { width: 1.5, "line-color": exact, "line-opacity": 0.8 },
    "edge[mark=1]": {
      width: 1.25,
      "line-color": near,
      "line-opacity": 0.8,
      "line-style": "dashed",
      "line-dash-pattern": [4, 3],
    },
    "edge[target ^= 'tone:']": { width: 1, "line-opacity": 0.3 }, // nearly every syllable has one
    "node.faded": { opacity: 0.35 },
    "edge.faded": { "line-color": line, "target-arrow-color": line, "line-opacity": 0.5, "text-opacity": 0.2 },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}

const [LEFT, RIGHT] = ["-50% 0", "50% 0"];

const WIDEST = 230;

/** Cut to fit a vertex. */
export function shortLabel({ label, kind }) {
  const signs = [...label].slice(0, WIDEST / 7);
  while (widthOf({ label: signs.join(""), kind }) > WIDEST) signs.pop();
  return signs.join("") === label ? label : `${signs.join("").trimEnd()}…`;
}

export function widthOf({ label, kind }) {
  const signWidth = (sign) => (sign > "\u2e80" ? (kind === "tone" ? 12 : 15) : kind === "word" ? 9.5 : 7.4);
  return Math.max(24, 12 + [...label].reduce((sum, sign) => sum + signWidth(sign), 0));
}

/** The control points of an S-curve that leaves one vertex level and reaches the other level. */
export function bend(from, to) {
  if (to.x === from.x) {
    const bulge = to.y > from.y ? -30 : 30; // within a column, an arc at its side
    return { leaves: RIGHT, arrives: RIGHT, weights: [0.1, 0.9], distances: [bulge, bulge] };
  }
  const runsRight = to.x > from.x;
  const [leaves, arrives] = runsRight ? [RIGHT, LEFT] : [LEFT, RIGHT];
  const dx = to.x - from.x - (runsRight ? 1 : -1) * ((from.width + to.width) / 2);
  const dy = to.y - from.y;
  const length = Math.hypot(dx, dy) || 1;
  const [along, across] = [(0.3 * dx * dx) / length ** 2, (0.3 * dx * dy) / length];
  return { leaves, arrives, weights: [along, 1 - along], distances: [-across, across] };
}
