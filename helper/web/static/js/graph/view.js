// Draws vertices and edges, and opens a vertex's neighbours when it is clicked or chosen by key.

import { ask } from "../api.js";
import { openInConsole } from "../code.js";
import { fill, h } from "../dom.js";
import { download } from "../download.js";
import { number, t } from "../language.js";
import { onSetting } from "../settings.js";
import { inColumns } from "./layout.js";
import { pictureOf } from "./picture.js";
import { bend, graphStyle, shortLabel, widthOf } from "./style.js";

const NEIGHBOURS = 5; // twice as many with each click
const MOST_NEIGHBOURS = 50;
const SCROLLBAR = 20; // pixels
const STEPS = { ArrowDown: [0, 1], ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowLeft: [-1, 0] };

let library; // large, so it loads only when there is something to draw
const edgeId = ({ source, target, type }) => `${source}→${target} ${type}`;

const dataOf = (vertex, chains) => ({
  ...vertex,
  misfit: vertex.fits === false,
  starts: chains.some((chain) => chain[0] === vertex.id),
  ends: chains.some((chain) => chain.at(-1) === vertex.id),
});

const relationOf = (type) => ({ with_synonym: t("synonym", "近义"), with_antonym: t("antonym", "反义") })[type];
const sentence = (text) => (/[.。]$/.test(text) ? text : text + t(".", "。"));

export class GraphView {
  rules = "web"; // whose graph of idioms the vertices are from, unless they are of a game
  #cy;
  #drawing; // as it was given; `#vertices` and `#edges` also hold what has been opened since
  #vertices = new Map();
  #edges = new Map();
  #opened = new Map();
  #chosen;
  #pin; // the vertex that was last opened, which must not move from under the pointer

  constructor(figure) {
    this.canvas = h("div.canvas", { tabindex: 0, role: "application", onkeydown: (event) => this.#onKey(event) });
    this.headings = h("div.headings", { "aria-hidden": true });
    this.absent = h("p.absent");
    this.caption = h("figcaption", { "aria-live": "polite" });
    this.frame = h("div.frame", this.headings, this.canvas);
    fill(figure, this.frame, this.absent, this.caption);

    let width;
    new ResizeObserver(([{ contentRect }]) => {
      if (width === contentRect.width) return;
      if (Math.abs(width - contentRect.width) > SCROLLBAR) this.#pin = undefined;
      width = contentRect.width;
      requestAnimationFrame(() => this.#render());
    }).observe(figure);
    onSetting(["theme", "palette"], () => this.#cy?.style(graphStyle(this.frame)));
  }

  /** `remark` says what was left out. `within` is the game that the drawing is of, as the API takes it. */
  async draw(drawing, remark, within) {
    this.#reset(drawing);
    const absent = drawing.vertices.filter((vertex) => vertex.mark === 0).sort((a, b) => a.kind.localeCompare(b.kind));
    const labels = absent.map(({ label, note }) => h("span", { title: note }, label));
    fill(this.absent, absent.length > 0 && [h("strong", t("Ruled out", "已排除")), labels]);
    const joined = new Set(drawing.edges.flatMap(({ source, target }) => [source, target])); // a near miss has such
    this.#add({ ...drawing, vertices: drawing.vertices.filter(({ id, mark }) => mark !== 0 || joined.has(id)) });
    [this.remark, this.within] = [remark, within];
    this.frame.hidden = !this.#vertices.size;
    this.canvas.ariaLabel = t(
      "Graph. Arrow keys choose a vertex, and Enter opens it.",
      "图谱。方向键选择顶点，回车展开。",
    );
    this.#say();
    const { default: cytoscape } = await (library ??= import("../../vendor/cytoscape-3.35.1.min.js"));
    this.#cy ??= this.#start(cytoscape);
    this.#render();
  }

  clear() {
    this.#reset();
    this.#cy?.elements().remove();
    for (const part of [this.absent, this.caption]) fill(part);
  }

  #reset(drawing) {
    this.#drawing = drawing;
    this.#chosen = this.#pin = undefined;
    for (const known of [this.#vertices, this.#edges, this.#opened]) known.clear();
  }

  #add({ vertices, edges }) {
    for (const vertex of vertices.filter(({ id }) => !this.#vertices.has(id)))
      this.#vertices.set(vertex.id, { ...vertex, label: shortLabel(vertex), name: vertex.label });
    for (const edge of edges) if (!this.#edges.has(edgeId(edge))) this.#edges.set(edgeId(edge), edge);
  }

  #start(cytoscape) {
    // The drawing is made to fit, so the wheel and the finger are left to scroll the page.
    const still = { userZoomingEnabled: false, userPanningEnabled: false, boxSelectionEnabled: false };
    const options = { ...still, autoungrabify: true, autounselectify: true, pixelRatio: 2 };
    const cy = cytoscape({ container: this.canvas, style: graphStyle(this.frame), ...options });
    cy.on("tap", ({ target }) => (target === cy ? this.#choose() : this.#open(target.id())));
    cy.on("mouseover", "node", ({ target }) => this.#light(target.id(), true));
    cy.on("mouseout", "node", () => this.#light(this.#chosen));

    // Cytoscape keeps the canvas's place on the screen, and is not told when something above it comes or goes.
    let place;
    const locate = () => {
      const { x, y } = this.canvas.getBoundingClientRect();
      if (place !== `${x} ${y}`) cy.resize();
      place = `${x} ${y}`;
    };
    for (const event of ["pointerdown", "pointermove"]) this.canvas.addEventListener(event, locate);
    return cy;
  }

  #render() {
    const [cy, width] = [this.#cy, this.frame.clientWidth];
    if (!cy || !width) return;
    const [vertices, edges] = [[...this.#vertices.values()], [...this.#edges.values()]];
    const chains = this.#drawing?.chains ?? [];
    const { positions, headings, shift, ...size } = inColumns({ vertices, edges, chains }, width, this.#pin);
    const box = (id) => ({ ...positions.get(id), width: widthOf(this.#vertices.get(id)) });
    const curved = (edge) => ({
      ...edge,
      id: edgeId(edge),
      label: relationOf(edge.type) ?? edge.positions.join(" "),
      bend: bend(box(edge.source), box(edge.target)),
    });
    const scrolled = this.frame.scrollLeft + shift;
    const least = Math.max(Math.floor(size.width), this.#pin ? scrolled + width : 0);
    Object.assign(this.canvas.style, { width: `${least}px`, height: `${size.height}px` });
    this.frame.scrollLeft = scrolled;
    fill(
      this.headings,
      headings.map(({ name, x }) => h("span", { "--x": `${x}px` }, name)),
    );
    cy.resize().elements().remove();
    cy.add(vertices.map((vertex) => ({ data: dataOf(vertex, chains), position: positions.get(vertex.id) })));
    cy.add(edges.map((edge) => ({ data: curved(edge) })));
    this.#light(this.#chosen);
  }

  async #open(id) {
    const [{ kind, vid }, drawing] = [this.#vertices.get(id), this.#drawing];
    this.#choose(id);
    if (vid === null) return;
    const limit = Math.min(2 * this.#opened.get(id) || NEIGHBOURS, MOST_NEIGHBOURS);
    const reply = await ask("neighbours", { kind, vid, limit, within: this.within, rules: this.rules }).catch((error) => error);
    if (drawing !== this.#drawing || !this.#vertices.has(id)) return;
    if (reply instanceof Error) return this.#say(reply.message);
    this.#opened.set(id, limit);
    this.#add(reply);
    this.#pin = { id, ...this.#cy.$id(id).position() };
    this.#render();
    if (id === this.#chosen) this.#say(this.#aboutNeighbours(id, reply));
  }

  #aboutNeighbours(id, reply) {
    const [drawn, total] = [number(reply.drawn), number(reply.total)];
    if (reply.drawn === reply.total) return t(`Neighbours: ${total}.`, `共 ${total} 个邻居。`);
    const some = t(
      `${drawn} of its ${total} neighbours in the whole list. `,
      `它在整个词表里有 ${total} 个邻居，已画出 ${drawn} 个。`,
    );
    if (this.#opened.get(id) < MOST_NEIGHBOURS) {
      const again = () => this.#open(id).then(() => this.caption.querySelector("button").focus({ preventScroll: true }));
      return [some, h("button.link", { onclick: again }, t("More", "更多"))];
    }
    const idioms = (this.within ?? this).rules === "bot" ? "bot" : "handle";
    const game = ["word", "letter", "word_list"].includes(this.#vertices.get(id).kind) ? "wordle" : idioms;
    const list = () => openInConsole({ text: reply.ngql, game, form: "table" });
    return [
      some,
      t("More would be too many to read. ", "再多就看不清了。"),
      h("button.link.needs-console", { onclick: list }, t("List them all", "列出全部")),
    ];
  }

  #choose(id) {
    this.#chosen = id;
    this.#light(id);
    this.#say();
  }

  /** Fades all but one vertex and its neighbours; or, given none, nothing. */
  #light(id, hovered = false) {
    const all = this.#cy.elements().removeClass("faded chosen");
    if (id) all.not(this.#cy.$id(id).closedNeighborhood()).addClass("faded");
    if (this.#chosen) this.#cy.$id(this.#chosen).addClass("chosen");
    this.canvas.classList.toggle("pointing", hovered);
  }

  #say(more) {
    const vertex = this.#vertices.get(this.#chosen);
    const invitation = this.#vertices.size
      ? t("Click a vertex to open its neighbours.", "点击顶点可展开它的邻居。")
      : !this.remark && t("Nothing to draw.", "没有可画的顶点。");
    const about = vertex
      ? [h("strong", vertex.name + t(":", "：")), vertex.note && sentence(vertex.note), more]
      : [this.remark, invitation];
    const dashed =
      [...this.#vertices.values()].some(({ fits }) => fits === false) &&
      t("A dashed word does not fit the clues.", "虚线框里的词不符合线索。");
    const struck =
      [...this.#vertices.values()].some(({ mark }) => mark === 0) && t("What is dotted is ruled out.", "点线框表示已排除。");
    const close = () =>
      this.draw(this.#drawing, this.remark, this.within).then(() => this.canvas.focus({ preventScroll: true }));
    const closing = this.#opened.size > 0 && h("button.link", { onclick: close }, t("Close neighbours", "收起邻居"));
    const save = async () => download("graph.png", await pictureOf(this.#cy, this.frame, this.headings.children));
    const saving = this.#vertices.size > 0 && h("button.link", { onclick: save }, t("Save picture", "保存图片"));
    fill(
      this.caption,
      [...about, dashed, struck, closing, saving].filter(Boolean).map((piece) => [piece, " "]),
    );
  }

  #onKey(event) {
    if (!this.#cy) return;
    if (STEPS[event.key]) this.#choose(this.#towards(...STEPS[event.key]));
    else if (event.key === "Escape") this.#choose();
    else if (["Enter", " "].includes(event.key) && this.#chosen) this.#open(this.#chosen);
    else return;
    event.preventDefault();
  }

  /** The vertex that lies most nearly that way from the chosen one. */
  #towards(dx, dy) {
    if (!this.#chosen) return this.#vertices.keys().next().value;
    const from = this.#cy.$id(this.#chosen).position();
    const ahead = (node) => (node.position("x") - from.x) * dx + (node.position("y") - from.y) * dy;
    const aside = (node) => Math.abs((node.position("x") - from.x) * dy + (node.position("y") - from.y) * dx);
    const { ele } = this.#cy
      .nodes()
      .filter((node) => ahead(node) > 1)
      .min((node) => ahead(node) + 2 * aside(node));
    return ele?.id() ?? this.#chosen;
  }
}
