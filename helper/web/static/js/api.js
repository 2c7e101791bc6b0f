// Asks the server.

import { t } from "./language.js";
import { settings } from "./settings.js";

/** Has the fields of the API's error: kind and message, and for nGQL a line and a column. */
export class Failure extends Error {
  constructor(problem, askAgain) {
    super();
    Object.assign(this, problem, { askAgain, language: settings.language });
  }

  /** Whether the same request may succeed later. */
  get isPassing() {
    return ["offline", "busy", "store", "internal"].includes(this.kind);
  }

  /** The message in the reader's present language. The server keeps nothing, so asking again does no harm. */
  async translated() {
    if (this.language === settings.language) return this.message;
    return this.askAgain().then(noAnswer, (again) => again.message);
  }
}

const noAnswer = () =>
  t("The helper did not answer. It may have stopped, or be out of reach.", "助手没有响应，可能已停止运行，或网络不通。");

/** A GET without a body; else a POST of JSON or of a file. */
export async function ask(route, body, signal) {
  const isFile = body instanceof Blob;
  const headers = { "Accept-Language": settings.language };
  if (body && !isFile) headers["Content-Type"] = "application/json";
  const request = { method: body ? "POST" : "GET", headers, body: isFile ? body : JSON.stringify(body), signal };
  let problem;
  try {
    const response = await fetch(`/api/${route}`, request);
    const reply = await response.json();
    if (response.ok) return reply;
    problem = reply.error;
  } catch {
    // no connection, or a reply that is not the helper's
  }
  throw new Failure(problem?.kind ? problem : { kind: "offline", message: noAnswer() }, () => ask(route, body));
}
