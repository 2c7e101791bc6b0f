// Asks the server.

import { t } from "./language.js";
import { settings } from "./settings.js";

/** Has the fields of the API's error: kind and message, and for nGQL a line and a column. */
export class Failure extends Error {
  constructor(problem) {
    super();
    Object.assign(this, problem);
  }
}

/** A GET without a body; else a POST of JSON or of a file. */
export async function ask(route, body, signal) {
  const isFile = body instanceof Blob;
  const headers = { "Accept-Language": settings.language };
  if (body && !isFile) headers["Content-Type"] = "application/json";
  const request = { method: body ? "POST" : "GET", headers, body: isFile ? body : JSON.stringify(body), signal };
  let response, reply;
  try {
    response = await fetch(`/api/${route}`, request);
    reply = await response.json();
  } catch {
    const message = t(
      "The helper does not answer. Is `helper serve` still running?",
      "助手没有响应。`helper serve` 还在运行吗？",
    );
    throw new Failure({ kind: "offline", message });
  }
  if (!response.ok) throw new Failure(reply.error);
  return reply;
}
