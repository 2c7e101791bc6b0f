// The page's address, `#view?fields`. An open card is one more field, over whichever view is behind it.

export function address(url = location.href) {
  const [, view, query] = new URL(url).hash.match(/^#?([a-z-]*)[^?]*\??(.*)$/s);
  const fields = new URLSearchParams(query);
  const card = fields.get("card") ? { word: fields.get("card"), rules: fields.get("card-rules") ?? "web" } : null;
  for (const name of ["card", "card-rules"]) fields.delete(name);
  return { view: view || "handle", fields, card };
}

/** How many cards have been opened in a row to get here; undefined at an address that was typed or linked to. */
export const cardsOpened = () => history.state?.cards;

/** Changes parts of the address, as a step that Back undoes. The caller shows what has changed. */
export function goTo(changes) {
  const next = fragment({ ...address(), ...changes });
  if (next !== fragment(address())) history.pushState({ cards: changes.card ? (cardsOpened() ?? 0) + 1 : 0 }, "", next);
}

/** The same, in place of the present step. */
export function amend(changes) {
  history.replaceState({ cards: cardsOpened() ?? 0 }, "", fragment({ ...address(), ...changes }));
}

export const withoutCard = (url) => fragment({ ...address(url), card: null });

function fragment({ view, fields, card }) {
  const all = new URLSearchParams(fields);
  if (card) all.set("card", card.word);
  if (card && card.rules !== "web") all.set("card-rules", card.rules);
  return all.size ? `#${view}?${all}` : `#${view}`;
}
