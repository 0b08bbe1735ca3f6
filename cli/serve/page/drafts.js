// The drafts that this browser keeps. Each tab holds at most one, and no tab can take away another's.

import { button, byId, html } from "./dom.js";
import { followedPath, Kept, storageKey } from "./storage.js";

/** @typedef {{text: string, original: string, time: number}} Draft `original` is the file that it started from. */
/** @typedef {Draft & {key: string, path: string}} StoredDraft `path` is that of its file, or empty if it has none. */

/** @type {Kept<Draft | null>} */
const keptForTab = new Kept("draft");
/** @type {Draft | null} */
let held = null;
/** @type {(draft: Draft) => void} */
let open = () => {};

/** @returns {StoredDraft[]} The latest is first. Each has its own key, so that tabs never share a write. */
function storedDrafts() {
  try {
    return Object.entries(localStorage)
      .filter(([key]) => key.startsWith("draft "))
      .map(([key, json]) => ({ time: 0, ...JSON.parse(json), key, path: key.split("\n")[0].replace("draft ", "") }))
      .filter(({ text }) => text !== undefined)
      .sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

/** @param {StoredDraft} draft */
const isOfThisFile = ({ path }) => path === followedPath;
/** @param {Draft | null} draft */
const keyOf = (draft) => storedDrafts().filter(isOfThisFile).find(({ text }) => text === draft?.text)?.key;
const isAtRisk = () => held !== null && keyOf(held) === undefined;

/** @type {(key: string | undefined, draft: Draft | null) => void} */
function store(key = `${storageKey("draft")}\n${Math.random()}`, draft) {
  try {
    if (draft) {
      localStorage.setItem(key, JSON.stringify(draft));
    } else {
      localStorage.removeItem(key);
    }
  } catch (error) {
    console.warn(error);
  }
}

/** @type {(text: string, other: string) => string} Drafts are much alike, so it quotes where they first differ. */
function differenceOf(text, other) {
  const place = `${text}\0`.split("").findIndex((letter, index) => letter !== other[index]);
  const before = text.slice(0, place).split("\n");
  const [after] = text.slice(place).split("\n");
  if (place === text.length && other[place] === "\n") {
    return `It ends at line ${before.length}.`;
  }
  const quote = before[before.length - 1].replace(/^.+(.{40})$/, "…$1") + after.replace(/^(.{20}).+/, "$1…");
  return `Its line ${before.length} is: ${quote}`;
}

/** @param {StoredDraft} draft */
function rowOf(draft) {
  const when = new Date(draft.time).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" });
  const name = isOfThisFile(draft) ? "Another draft" : draft.path || "A pasted game";
  const difference = differenceOf(draft.text, held && isOfThisFile(draft) ? held.text : draft.original);
  const label = `${name}${draft.time ? `, ${when}` : ""}. ${difference}`;
  return html("li", "buttons", html("span", "hint", label), button("Open", () => {
    if (!isAtRisk() || confirm("The text in the editor is not kept, and will be lost. Open the other draft?")) {
      hold(draft);
      open(draft);
    }
  }), button("Discard", () => {
    if (confirm("Discard this draft for good? It stays if another tab has it open.")) {
      store(draft.key, null);
      showDrafts();
    }
  }));
}

function showDrafts() {
  byId("draft-error").hidden = !isAtRisk();
  const others = storedDrafts().filter(({ text }) => text !== held?.text);
  byId("other-drafts").replaceChildren(...others.filter(isOfThisFile).map(rowOf));
  byId("other-files-drafts").replaceChildren(...others.filter((draft) => !isOfThisFile(draft)).map(rowOf));
}

/** @param {Draft | null} draft It is stored afresh if another tab has written over it. */
function hold(draft) {
  held = draft;
  keptForTab.write(draft);
  if (isAtRisk()) {
    store(undefined, draft);
  }
  showDrafts();
}

/** @param {Draft | null} draft It takes the place of this tab's draft. */
export function keepDraft(draft) {
  store(keyOf(held), draft);
  hold(draft);
}

/**
 * Gives the draft that this tab had before a reload, or for a new tab the latest one.
 * @param {(draft: Draft) => void} openDraft It is called when the user picks another.
 */
export function startDrafts(openDraft) {
  open = openDraft;
  const own = keptForTab.read();
  hold(own === undefined ? storedDrafts().find(isOfThisFile) || null : own);
  addEventListener("storage", () => hold(held));
  addEventListener("pageshow", () => hold(held));
  addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
  return held;
}
