// Turns what earlier releases stored into today's format. No other code knows that there was another.

/** `recall` gives another item, in today's format. */
export function fromVersion1(name, data, recall) {
  if (name === "settings" && data.spoilers === "revealed") return { ...data, spoilers: "hidden", wasRevealed: true };
  if (name !== "handle" && name !== "wordle") return data;

  // The bot's hint could outlive its game, and no other rules can read it.
  const isStray = data.rules !== "bot" && data.hint?.split("/").length > 5;
  // A Reveal and the nudges given were kept apart from the game that they belong to.
  const notes = { spoilers: recall("settings").wasRevealed && "revealed", nudged: recall("nudges") };
  return {
    turns: [],
    ...data,
    id: "version 1",
    hint: isStray ? undefined : data.hint,
    notes: name === "handle" ? notes : {},
  };
}
