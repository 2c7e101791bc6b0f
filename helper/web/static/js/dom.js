// Builds elements. Text only ever becomes text nodes: nothing on the page is parsed as HTML.

const SVG = "http://www.w3.org/2000/svg";

/** `h("button.quiet", {title: "Undo", onclick: undo}, "text", child)`; the attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value != null) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

/** Replaces an element's children. Lists are flattened, and what is false or null is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** An element of a drawing. */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, ...children);
}

export const icon = (name) =>
  shape("svg", { class: "icon", "aria-hidden": true }, shape("use", { href: `/static/icons.svg#${name}` }));

/** Of a group of buttons, presses the one with this value. */
export function press(group, value) {
  for (const button of group.children) button.setAttribute("aria-pressed", button.value === value);
}

/** For a click that moves things: the rest of a double click is dropped, wherever it lands. */
export const singly = (act) => (event) => {
  if (event.detail > 1) return;
  const dropSecond = (next) => next.detail > 1 && next.stopPropagation();
  addEventListener("click", dropSecond, { capture: true, once: true });
  act(event);
};

export const isTyping = (event) => event.target.matches?.("textarea, input:not([type=checkbox])");
