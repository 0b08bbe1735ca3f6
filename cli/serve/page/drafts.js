// The drafts that this browser keeps. Each tab holds at most one, and no tab can take away another's.

import { button, byId, html } from "./dom.js";
import { counted } from "./format.js";
import { Kept, storageKey } from "./storage.js";

/** @typedef {{text: string, original: string, time: number}} Draft `original` is the file that it started from. */

/** @type {Kept<Draft | null>} */
const keptForTab = new Kept("draft");
/** @type {Draft | null} */
let held = null;
/** @type {(draft: Draft) => void} */
let open = () => {};

/** @returns {(Draft & {key: string})[]} The latest is first. Each has its own key, so that tabs never share a write. */
function storedDrafts() {
  try {
    return Object.entries(localStorage)
      .filter(([key]) => key.split("\n")[0] === storageKey("draft"))
      .map(([key, json]) => ({ time: 0, ...JSON.parse(json), key }))
      .filter(({ text }) => text !== undefined)
      .sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

/** @param {Draft | null} draft */
const keyOf = (draft) => storedDrafts().find(({ text }) => text === draft?.text)?.key;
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

/** @param {Draft & {key: string}} draft */
function rowOf(draft) {
  const when = new Date(draft.time).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" });
  const label = `Another draft, ${counted(draft.text.split("\n").length, "line")}${draft.time ? `, ${when}` : ""}`;
  return html("li", "buttons", html("span", "hint", label), button("Open", () => {
    if (!isAtRisk() || confirm("The text in the editor is not kept, and will be lost. Open the other draft?")) {
      hold(draft);
      open(draft);
    }
  }), button("Discard", () => {
    if (confirm("Discard this draft for good?")) {
      store(draft.key, null);
      showDrafts();
    }
  }));
}

function showDrafts() {
  byId("draft-error").hidden = !isAtRisk();
  byId("other-drafts").replaceChildren(...storedDrafts().filter(({ text }) => text !== held?.text).map(rowOf));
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
  hold(own === undefined ? storedDrafts()[0] || null : own);
  addEventListener("storage", () => hold(held));
  addEventListener("pageshow", () => hold(held));
  addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
  return held;
}
