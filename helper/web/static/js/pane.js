// A part of the page that shows the reply to its latest request, and never that to an earlier one.

import { ask } from "./api.js";
import { fill, h } from "./dom.js";
import { t } from "./language.js";
import { notice, retryButton, waiting } from "./messages.js";

export class Pane {
  #request = new AbortController();

  constructor(section) {
    this.section = section;
    this.content = section.querySelector(".content");
    this.status = h("div.status", { role: "status" });
    this.content.before(this.status);
  }

  /**
   * Calls `show` with the reply, or `failed` with the error, unless another load has begun by then. A `pause`, in
   * milliseconds, spares the server a request that the next tap would make stale. So does `brought`, the promise of a
   * reply that may come with another request's. Gives the reply, if it was shown.
   */
  async load(route, body, { show, failed, pause, brought, wait = t("Working…", "正在计算…") }) {
    this.cancel();
    const { signal } = this.#request;
    this.section.ariaBusy = true;
    fill(this.status, waiting(wait));
    if (pause) await new Promise((resume) => setTimeout(resume, pause));
    const early = await brought;
    const outcome = await Promise.resolve(early ?? ask(route, body, signal)).then(
      (reply) => ({ reply }),
      (error) => ({ error }),
    );
    if (signal.aborted) return;
    this.cancel();
    this.content.hidden = Boolean(outcome.error);
    if (!outcome.error) {
      show(outcome.reply);
      return outcome.reply;
    }

    const again = () => this.load(route, body, { show, failed, wait });
    fill(this.status, notice(outcome.error.message, outcome.error.isPassing && retryButton(again)));
    failed?.(outcome.error);
  }

  get isBusy() {
    return this.section.ariaBusy === "true";
  }

  cancel() {
    this.#request.abort();
    this.#request = new AbortController();
    this.section.ariaBusy = false;
    fill(this.status);
  }

  /** Shows something that needs no request. */
  put(...children) {
    this.cancel();
    fill(this.content, children).hidden = false;
  }
}
