// @ts-check
// Keeps a live page fresh: fetches it again, and swaps the [data-live] parts that differ.

const page = document.body.dataset;
const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));

/**
 * A part as the server wrote it, but for its form's key, which is new each time.
 * @param {Element} part
 * @returns {string}
 */
const written = (part) => part.innerHTML.replace(/name="key" value="\w+"/, "");

/** @type {Map<string, string>} */
const shown = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, written(part)]));
/** What the reader has opened or closed, by its id. @type {Map<string, boolean>} */
const folds = new Map();
let timer = 0;
let latest = 0;
let pressing = false;

/**
 * A question stays until the reader leaves it, so that no other slips under their
 * finger and their notes are not lost.
 * @param {Element} part
 * @param {Element} fresh
 * @returns {boolean}
 */
function keepsQuestion(part, fresh) {
  const asked = part.querySelector("[data-question]")?.getAttribute("data-question");
  if (!asked) return false;
  if (asked !== fresh.querySelector("[data-question]")?.getAttribute("data-question")) {
    part.querySelector("[data-stale]")?.removeAttribute("hidden");
    for (const button of part.querySelectorAll("button")) button.disabled = true;
  }
  return true;
}

/**
 * @param {Element} part
 * @param {Element} fresh
 */
function swap(part, fresh) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const scrolled = [part, ...part.querySelectorAll(".log")].map((box) => [box.scrollLeft, box.scrollTop]);
  const href = focused?.getAttribute("href");
  const id = focused?.closest("[id]")?.id ?? "";
  shown.set(part.id, written(fresh));
  for (const fold of fresh.querySelectorAll("details")) fold.open = folds.get(fold.id) ?? fold.open;
  part.replaceChildren(...fresh.childNodes);
  [part, ...part.querySelectorAll(".log")].forEach((box, i) => box.scrollTo(scrolled[i]?.[0] ?? 0, scrolled[i]?.[1] ?? 0));
  if (focused) {
    const within = `#${CSS.escape(id)}`;
    const again = focused.id ? within : `${within} ${href ? `[href="${CSS.escape(href)}"]` : focused.localName}`;
    /** @type {HTMLElement | null} */ (document.querySelector(again))?.focus({ preventScroll: true });
  }
}

/**
 * Says whether all parts are fresh. One that is being clicked or selected from waits.
 * @param {Document} fresh
 * @returns {boolean}
 */
function update(fresh) {
  const selection = getSelection();
  let whole = true;
  document.title = fresh.title;
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    if (!next || written(next) === shown.get(part.id) || keepsQuestion(part, next)) continue;
    if (pressing || (selection?.type === "Range" && part.contains(selection.anchorNode))) whole = false;
    else swap(part, next);
  }
  return whole;
}

const typing = () => [...document.querySelectorAll("form[method=post] :is(input, textarea)")].some(
  (field) => field instanceof HTMLTextAreaElement ? field.value : field instanceof HTMLInputElement && field.type === "text" && field.value);

async function refresh() {
  clearTimeout(timer);
  if (document.hidden || !page.url) return;
  const turn = ++latest;
  let size = 0;
  try {
    const response = await fetch(page.url, { headers: { "Aiflow-Seen": page.seen ?? "" }, signal: AbortSignal.timeout(20000) });
    const text = await response.text();
    if (turn !== latest) return;
    // Signed out. What has been typed stays: sending it leads through signing in.
    if (response.redirected) return typing() ? undefined : location.assign(page.url);
    offline.hidden = response.status < 500;
    if (response.status === 200) {
      const fresh = new DOMParser().parseFromString(text, "text/html");
      if (update(fresh)) Object.assign(page, { ...fresh.body.dataset });
      size = text.length;
    }
  } catch {
    if (turn !== latest) return;
    offline.hidden = false;
  }
  // A large page is fetched less often, to spare a phone's data.
  timer = setTimeout(refresh, Math.max(1000 * Number(page.every), size / 60));
}

const search = /** @type {HTMLFormElement | null} */ (document.getElementById("search"));
const searchField = /** @type {HTMLInputElement | null} */ (document.querySelector("[role=search] input"));
search?.addEventListener("input", () => {
  const fields = [...new FormData(search)].filter(([, value]) => value).map(([name, value]) => [name, String(value)]);
  page.url = fields.length ? `/?${new URLSearchParams(fields)}` : "/";
  history.replaceState(null, "", page.url);
  latest++;
  clearTimeout(timer);
  timer = setTimeout(refresh, 200);
});

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const fold = target.closest("summary")?.parentElement;
  if (fold instanceof HTMLDetailsElement && fold.id && !target.closest("a")) folds.set(fold.id, !fold.open);
  const warning = target.closest("[data-confirm]")?.getAttribute("data-confirm");
  if (warning && !confirm(warning)) event.preventDefault();
});

addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && target instanceof HTMLTextAreaElement) {
    target.form?.requestSubmit();
  } else if (event.key === "/" && searchField && !target.closest("input, textarea, select")) {
    event.preventDefault();
    searchField.select();
  }
});

for (const name of ["pointerdown", "pointerup", "pointercancel", "contextmenu"]) {
  addEventListener(name, () => (pressing = name === "pointerdown"));
}
document.addEventListener("visibilitychange", refresh);
for (const current of document.querySelectorAll("nav > [aria-current]")) {
  const row = /** @type {HTMLElement} */ (current.parentElement);
  row.scrollLeft = current.getBoundingClientRect().left - row.clientWidth / 2;
}
timer = setTimeout(refresh, 1000 * Number(page.every));
