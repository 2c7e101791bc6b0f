// Runs on the game's page, and sends what the player sees there to the helper's window, which makes sense of it.
// The server gives it HELPER, its own origin, and OPEN_AT_ONCE. It fetches nothing: an https page may not ask plain http.
// In a bookmark it is one line, so end each statement, and keep each comment to a line of its own.

const ID = "handle-companion";
const t = (english, chinese) => (navigator.language.startsWith("zh") ? chinese : english);
const all = (selector) => [...document.querySelectorAll(`main ${selector}`)];
const dialogOf = (element) => element.closest("[fixed]");
const onBoard = (selector) => all(selector).filter((found) => !dialogOf(found));

/** Text, or an element as its name, attributes and children. */
const copy = (node) =>
  node.tagName
    ? [node.localName, [...node.attributes].map((a) => [a.name, a.value]), [...node.childNodes].map(copy)]
    : node.nodeType === 3 ? node.data : "";

let helper, hint, sent;
const post = (message) => helper?.postMessage({ companion: 1, ...message }, HELPER);

function report() {
  const settings = all("[square-btn] > button.text-primary").map((button) => button.textContent);
  const face = all("[fixed] [h-20][border-2]").find((found) => !found.closest(".tile"));
  const day = face?.parentElement.querySelector("p")?.textContent;
  // The page holds the hint before the player has opened it.
  if (hint?.day !== day) hint = null;
  if (face && !dialogOf(face).matches(".pointer-events-none")) hint = { day, settings, face: copy(face) };
  // The row being typed has no colours, nor has the answer when the player gives up.
  const rows = [...new Set(onBoard(".tile").map((tile) => tile.parentElement))];
  const played = rows.filter((row) => !row.querySelector(".back.border-base"));
  const page = { day, settings, hint, rows: rows.length ? played.map(copy) : null };
  const text = JSON.stringify(page);
  if (text !== sent) post({ type: "page", page });
  sent = text;
}

/** As typing would, and no more: the player sends it. */
function type(word) {
  const [box] = onBoard("input[type=text]:enabled");
  if (box) {
    box.value = word;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
  }
  post({ type: "typed", word, inBox: box?.value === word });
}

function start() {
  const button = document.createElement("button");
  button.id = ID;
  button.textContent = t("Helper", "汉兜助手");
  button.style.cssText =
    "position:fixed;z-index:30;right:12px;bottom:12px;padding:8px 14px;border-radius:20px;background:#345;color:#fff";
  button.onclick = () => {
    if (helper && !helper.closed) return helper.focus();
    // A tab's name outlasts a reload, so each tab finds its own helper again.
    window.name ||= Math.random();
    const beside = `popup,width=480,height=${screen.availHeight},left=${screen.availWidth - 480},top=0`;
    helper = open(`${HELPER}/#handle`, ID + window.name, beside);
    button.textContent = helper ? t("Helper", "汉兜助手") : t("Pop-up blocked. Press here", "弹窗被拦截，请点这里");
  };
  document.body.append(button);

  addEventListener("message", ({ origin, source, data }) => {
    if (origin !== HELPER || data?.companion !== 1) return;
    helper = source;
    sent = "";
    if (data.type === "pick") type(data.word);
    report();
  });
  addEventListener("pagehide", () => post({ type: "gone" }));
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ["class"] };
  new MutationObserver(report).observe(document.body, changes);
  return button;
}

const button = document.getElementById(ID) ?? start();
if (OPEN_AT_ONCE) button.click();
