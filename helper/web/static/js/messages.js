// The ways that the page speaks: notices, toasts and the dialog.

import { fill, h, icon } from "./dom.js";
import { t } from "./language.js";

/** `Backticks` mark commands. Further lines point at a slip, so they keep their columns. */
export function prose(text) {
  const [first, ...more] = text.split("\n");
  const pieces = first.split(/`([^`']+)`/).map((piece, index) => (index % 2 ? h("code", piece) : piece));
  return [h("span", pieces), more.length > 0 && h("pre", more.map(inColumns))];
}

// In a terminal a Chinese character is exactly two columns wide; in a browser it has to be told.
const inColumns = (line) =>
  [...`${line}\n`].map((sign) => (/\p{Script=Han}/u.test(sign) ? h("span.wide", sign) : sign));

export const notice = (text, ...more) => h("div.notice", prose(text), more);

/** What failed together has one cause, so any one of these tries again for all that are in sight. */
export const retryButton = (again) =>
  h("button.link.retry", { onclick: retryAll, onretry: again }, t("Try again", "重试"));

function retryAll() {
  const inSight = [...document.querySelectorAll(".retry")].filter((button) => button.getClientRects().length);
  for (const button of inSight) button.dispatchEvent(new Event("retry"));
}

export const waiting = (text) => h("p.waiting", text);

export const empty = (text) => h("p.empty", text);

let toastTimer;

export function toast(text) {
  const element = document.querySelector("#toast");
  fill(element, h("p", text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), 3500);
}

export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    const field = h("textarea.code", { readonly: "", rows: 5, autofocus: "" }, text);
    openDialog(t("Copy this", "请手动复制"), field);
    field.select();
  }
}

export function openDialog(title, ...content) {
  const dialog = document.querySelector("#dialog");
  const close = h("button.quiet", { title: t("Close", "关闭"), onclick: () => dialog.close() }, icon("close"));
  fill(dialog, h("div", h("header", h("h2", { id: "dialog-title" }, title), close), content));
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close(); // on the backdrop
  };
  dialog.onclose = () => dialog.open || fill(dialog);
  dialog.showModal();
  return dialog;
}
