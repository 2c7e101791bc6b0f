// Takes a screenshot from the share sheet, and explains itself when the helper is away.
// It keeps no copy of the page: nothing works without the server, and an upgrade must never meet old modules.

const SHARED = "shared-1";
const AWAY = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>Handle helper</title>
<p>The helper does not answer. It may have stopped, or this device may not be on its network.
<p lang="zh">助手没有响应，可能已停止运行，或这台设备和它不在同一个网络。
<p><a href="/">Try again · 重试</a>`;

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method === "POST" && pathname === "/share") event.respondWith(keepShared(request));
  else if (request.mode === "navigate" && pathname === "/") event.respondWith(fetch(request).catch(away));
});

async function keepShared(request) {
  const image = (await request.formData().catch(() => null))?.get("image");
  if (image instanceof Blob) await (await caches.open(SHARED)).put("/shared", new Response(image));
  return Response.redirect("/?shared#handle", 303);
}

const away = () => new Response(AWAY, { status: 503, headers: { "Content-Type": "text/html" } });
