// The visual builder: put pieces in places, and see the idioms and the nGQL that they make.

import { showStatement } from "./code.js";
import { fill, h, icon, press, singly } from "./dom.js";
import { arrowKeys, isPlainKey } from "./keyboard.js";
import { isOfTheWhole, knowledgePieces, knowledgePrompts } from "./knowledge/pieces.js";
import { t } from "./language.js";
import { empty, notice } from "./messages.js";
import { Pane } from "./pane.js";
import { keep, onKeptElsewhere, recallOrNothing } from "./storage.js";
import { matchingSyllables } from "./syllables.js";
import { candidateList, IDIOMS_FIT, keepingPlace, tally } from "./words.js";

const PLACES = [0, 1, 2, 3, "somewhere", "nowhere"];
const FIRST_LISTED = 14;
const MOST_PIECES = 48;

const placeName = (place) =>
  ({ somewhere: t("Somewhere", "任意位置"), nowhere: t("Nowhere", "排除") })[place] ??
  t(["1st", "2nd", "3rd", "4th"][place], `第${"一二三四"[place]}字`);

function pieceName({ kind, symbol, label }) {
  if (kind !== "tone") return label;
  return symbol === "0" ? t("neutral", "轻声") : t(`tone ${symbol}`, `${"一二三四"[symbol - 1]}声`);
}

const isCondition = (kept) =>
  PLACES.includes(kept?.place) && [kept.kind, kept.symbol, kept.label].every((field) => typeof field === "string");

function keptConditions() {
  const kept = recallOrNothing("builder").conditions;
  return Array.isArray(kept) ? kept.filter(isCondition) : [];
}

export function builderView(root) {
  const $ = (selector) => root.querySelector(selector);
  const [pieces, found] = [new Pane($(".pieces")), new Pane($(".found"))];
  const [redrawKinds, redrawPieces] = [$(".kinds"), pieces.content].map(arrowKeys);
  let conditions = keptConditions();
  let [kind, symbols, held] = ["character", null, null];

  /** The piece in hand comes from the palette, or from another place if it is a condition already. */
  function put(target) {
    if (!held) return hold(null, t("First pick a piece.", "请先在下面选一个条件。"));
    const place = Number.isInteger(target) && isOfTheWhole(held.kind) ? "somewhere" : target;
    const isRival = (other) => Number.isInteger(place) && other.place === place && other.kind === held.kind;
    const displaced = (other) => other === held || isRival(other);
    change([...conditions.filter((other) => !displaced(other)), { ...held, place }], place);
  }

  function change(next, place) {
    conditions = next;
    keep("builder", { conditions });
    drawPlaces();
    hold(null);
    $(`[data-place="${place}"] .target`)?.focus({ preventScroll: true });
    search(FIRST_LISTED);
  }

  function hold(piece, prompt) {
    held = piece;
    root.classList.toggle("holding", Boolean(piece));
    for (const chip of pieces.content.children) chip.ariaPressed = chip.value === piece?.symbol && !("place" in piece);
    const next = piece
      ? t(`Now tap a place for ${pieceName(piece)}.`, `再点一个格子，放入“${pieceName(piece)}”。`)
      : t("Drag a piece to a place, or tap one and then the other.", "把条件拖到上方的格子里，或先点条件再点格子。");
    fill($(".prompt"), prompt ?? next);
  }

  const dragging = (piece) => ({
    draggable: true,
    ondragstart(event) {
      event.dataTransfer.setData("text/plain", piece.symbol);
      hold(piece);
    },
    ondragend: () => hold(null),
  });

  function drawPlace(place) {
    const placed = conditions
      .filter((condition) => condition.place === place)
      .map((condition) => {
        const remove = () =>
          change(
            conditions.filter((other) => other !== condition),
            place,
          );
        const title = t(`Remove ${pieceName(condition)}`, `移除“${pieceName(condition)}”`);
        const attributes = { "data-kind": condition.kind, title, "aria-label": title, onclick: singly(remove) };
        return h("button.chip", { ...attributes, ...dragging(condition) }, pieceName(condition), icon("close"));
      });
    const dropping = {
      ondragover: (event) => held && event.preventDefault(),
      ondrop(event) {
        event.preventDefault();
        put(place);
      },
    };
    const target = h("button.target", { onclick: () => put(place) }, placeName(place));
    return h("div.place", { "data-place": place, ...dropping }, target, placed);
  }

  function drawPlaces() {
    fill($(".places"), PLACES.map(drawPlace));
    $(".clear").disabled = !conditions.length;
  }

  /** The pieces on offer: those typed or matching what is typed, or else the commonest. */
  function offered() {
    const typed = $(".typed").value.trim().toLowerCase();
    if (kind in knowledgePrompts()) return knowledgePieces(kind, typed, symbols[kind]);
    if (!typed) return symbols[kind];
    if (kind === "character") {
      const characters = [...new Set(typed.match(/\p{Script=Han}/gu))];
      return characters.map((symbol) => ({ symbol, label: symbol }));
    }
    return matchingSyllables(symbols.syllable, typed);
  }

  function drawPieces() {
    redrawKinds(() => press($(".kinds"), kind));
    const prompts = {
      character: t("Type any character", "输入任意汉字"),
      syllable: t("Type a syllable, such as feng", "输入音节，如 feng"),
      ...knowledgePrompts(),
    };
    Object.assign($(".typed"), { hidden: !prompts[kind], placeholder: prompts[kind], ariaLabel: prompts[kind] });
    if (!symbols) return;
    const chips = offered()
      .slice(0, MOST_PIECES)
      .map((symbol) => {
        const piece = { kind, ...symbol };
        const take = (event) => {
          hold(held === piece ? null : piece);
          if (held && !event.detail) $(".target").focus(); // by keyboard: on to the places
        };
        return h(
          "button.chip",
          { value: piece.symbol, "data-kind": kind, onclick: take, ...dragging(piece) },
          pieceName(piece),
          piece.note && h("small", piece.note),
        );
      });
    redrawPieces(() => fill(pieces.content, chips));
    hold(
      null,
      chips.length || !$(".typed").value ? undefined : t("No piece is spelled like that.", "没有这样的写法。"),
    );
  }

  /** The count and the statement are of the last search that was answered. */
  function forget() {
    fill($(".statement"));
    $(".count").hidden = true;
  }

  function search(limit) {
    if (!conditions.length) {
      forget();
      return found.put(
        empty(t("Place a piece, and the idioms that have it appear here.", "放入一个条件，这里就会列出符合的成语。")),
      );
    }
    const asked = conditions.map(({ kind, symbol, place }) => ({ kind, symbol, place }));
    found.load(
      "search",
      { conditions: asked, limit },
      {
        show(reply) {
          const list = candidateList(reply, { more: () => search(limit + 100) });
          const notices = reply.notices?.map((text) => notice(text));
          const count = tally(reply.count, ...IDIOMS_FIT);
          keepingPlace(found.content, () => fill(found.content, count, notices, list));
          fill($(".count"), count.textContent).hidden = false;
          showStatement($(".statement"), reply.ngql, "handle");
        },
        failed: forget,
      },
    );
  }

  $(".count").addEventListener("click", () => found.section.scrollIntoView());
  $(".clear").addEventListener("click", () => change([]));
  $(".typed").addEventListener("input", drawPieces);
  $(".kinds").addEventListener("click", ({ target }) => {
    kind = target.value ?? kind;
    $(".typed").value = "";
    drawPieces();
  });
  root.addEventListener("keydown", (event) => event.key === "Escape" && isPlainKey(event) && hold(null));
  onKeptElsewhere("builder", () => {
    conditions = keptConditions();
    drawPlaces();
    if (!root.hidden) search(FIRST_LISTED);
  });

  return () => {
    drawPlaces();
    drawPieces();
    search(FIRST_LISTED);
    if (symbols) return;
    pieces.load("symbols", undefined, {
      show(reply) {
        symbols = reply;
        drawPieces();
      },
    });
  };
}
