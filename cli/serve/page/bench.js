// The user's own game: the text in the editor, the file that it may come from, and what the server makes of it.

import { describeGame, exactSheet, followedFile, Refusal } from "./api.js";
import { forgetLostSheet, markFigures, showSheet } from "./bench-figures.js";
import { onServerReturn, ServerGone } from "./connection.js";
import { button, byId, download, html, messageOf, onClick } from "./dom.js";
import { keepDraft, startDrafts } from "./drafts.js";
import { editorText, focusEditor, goTo, markLines, scrollToPlace, setEditorText, startEditor } from "./editor.js";
import { placeOf, wayTo } from "./faults.js";
import { remarks } from "./format.js";
import { dim, errorsIn, inputsChanged, watchResult } from "./stale.js";

/**
 * @typedef {{source: import("./api.js").Source, game: import("./api.js").Game}} OwnGame
 * @typedef {import("./faults.js").Place} Place
 */

const typingMs = 400;
const followMs = 500;
const example = "slot-lines";
const emptyMessage = "Paste or type a game file, or a game in Lua.";

/** @type {import("./api.js").FollowedFile | null} */
let file = null;
/** It is false once the server has been started again for another file, or for none. */
let isServed = true;
/** It is true if the last check came when the server had another version of the file. */
let isOutOfStep = false;
/** The file's text that the editor started from. */
let original = "";
/** @type {Promise<OwnGame> | undefined} It is undefined while an edit waits to be checked. */
let checking;
let superseded = new AbortController();
let typing = 0;
let chosenBet = "";
/** @type {string[]} Those of the last game that was sound. */
let bets = [];
/** @type {Place | undefined} */
let errorPlace;
const listeners = new EventTarget();

const fileText = () => file?.text || "";
const isEdited = () => editorText() !== original;
const isEmpty = () => editorText().trim() === "" && (file === null || isEdited());
const isFollowing = () => file !== null && isServed && !isEdited();
// No game file has such a line, and a script has several.
const luaLine = /^[ \t]*(--|local\s+\w|return(\s*\{|\s+\w)|play\s*=\s*function\b)/m;
const isScript = () => (file?.path.endsWith(".lua") && !/^game\s*=/m.test(editorText())) || luaLine.test(editorText());
const betToSolve = () => (bets.slice(1).includes(chosenBet) ? chosenBet : "");

/** It changes with the text, and with any file that the text may name. */
export const ownVersion = () => `${file?.version}\n${editorText()}`;

const sheetInputs = () => [ownVersion(), betToSolve()];
const sheetIsFor = watchResult(sheetInputs, markFigures);
const statusIsFor = watchResult(sheetInputs, dim("bench-verdict", "marks"));

/** @returns {import("./api.js").Source} */
function currentSource() {
  const version = file?.version || "";
  if (isFollowing()) {
    return { file: 1, version };
  }
  return isScript() ? { script: editorText() } : { text: editorText(), version };
}

function origin() {
  if (file === null) {
    return "The text stays in this browser. Download it to keep it as a file.";
  }
  if (!isServed) {
    return `The server no longer follows ${file.path}. Reload the page to see what it serves now.`;
  }
  if (isEdited()) {
    const since = file.text === original ? "" : " The file has changed since.";
    return `This is a draft, so ${file.path} is not being followed.${since}`;
  }
  return `Following ${file.path} as it is saved. Edits made here do not change the file.`;
}

function showOrigin() {
  byId("bench-origin").textContent = origin();
  byId("bench-origin").classList.toggle("detached", file !== null && !isFollowing());
  byId("example-button").hidden = file !== null || editorText().trim() !== "";
  byId("reload-button").hidden = file === null || !isEdited();
  byId("save-button").hidden = !isEdited();
  inputsChanged();
}

/**
 * @param {"empty" | "working" | "sound" | "refused"} state
 * @param {string} message
 * @param {string[]} notes
 */
function showStatus(state, message, notes = []) {
  const labels = file && isFollowing() ? [file.path] : ["pasted game", "pasted-game.lua"];
  const places = notes.map((note) => placeOf(note, labels, editorText()));
  errorPlace = state === "refused" ? placeOf(message, labels, editorText()) : undefined;
  byId("bench-status").dataset.state = state;
  byId("bench-status").textContent = message;
  byId("error-button").hidden = errorPlace === undefined;
  byId("error-button").textContent = errorPlace ? wayTo(errorPlace) : "";
  byId("bench-remarks").replaceChildren(...places.map((place, index) =>
    html("li", "", notes[index], place ? html("div", "buttons", button(wayTo(place), () => goTo(place))) : "")));
  markLines(errorPlace, places.flatMap((place) => place || []));
}

/**
 * @param {OwnGame} own
 * @param {string} version
 * @param {AbortSignal} signal
 */
async function solve({ source, game }, version, signal) {
  bets = game.bets;
  const bet = betToSolve();
  showStatus("working", "The game is sound. Working out its exact figures…", remarks(game.warnings));
  statusIsFor([version, bet]);
  const sheet = await exactSheet(source, bet, signal);
  const hasReturn = sheet.figures.some(({ name }) => name === "rtp");
  const figures = bets.length > 0 ? `These figures are for the bet ${bet || bets[0]}.` : "";
  showStatus("sound", `The game is sound. ${hasReturn ? figures : "It has no exact return, so simulate it."}`,
    remarks(sheet.warnings, sheet.failed_claims));
  showSheet(game, bet, sheet);
  sheetIsFor([version, bet]);
}

function describe() {
  const source = currentSource();
  return isEmpty() ? Promise.reject(new Error(emptyMessage)) : describeGame(source).then((game) => ({ source, game }));
}

/**
 * @param {(place: Place) => void} showPlace What to do with the place of an error.
 * @param {Promise<OwnGame>} own
 */
function check(showPlace = () => {}, own = describe()) {
  clearTimeout(typing);
  superseded.abort();
  superseded = new AbortController();
  const { signal } = superseded;
  const version = ownVersion();
  checking = own;
  isOutOfStep = false;
  showOrigin();
  own.then((sound) => (signal.aborted ? undefined : solve(sound, version, signal))).catch((error) => {
    if (!signal.aborted) {
      isOutOfStep = error instanceof Refusal && error.status === 409;
      const wait = error instanceof ServerGone ? "is back" : isOutOfStep && "has the same file as the page";
      showStatus(isEmpty() || wait ? "empty" : "refused",
        wait ? `The game will be checked when the server ${wait}.` : messageOf(error));
      statusIsFor([version]);
      if (errorPlace) {
        showPlace(errorPlace);
      }
    }
  });
  listeners.dispatchEvent(new Event("change"));
}

const keepText = () => keepDraft(isEdited() ? { text: editorText(), original, time: Date.now() } : null);

/** @param {boolean} isPasted */
function onEdit(isPasted) {
  superseded.abort();
  checking = undefined;
  // Only the file as it is now can be followed, and it may have changed since the draft began.
  original = isEdited() && editorText() !== fileText() ? original : fileText();
  keepText();
  showOrigin();
  clearTimeout(typing);
  // The caret must not leave a line that is being typed.
  typing = setTimeout(() => check(isPasted ? goTo : undefined), isPasted ? 0 : typingMs);
}

/** @param {{text: string, original: string} | null} draft Without one, the editor takes the file. */
function openText(draft) {
  original = draft && draft.text !== fileText() ? draft.original : fileText();
  setEditorText(draft ? draft.text : fileText());
  if (!isEdited()) {
    keepText();
  }
  check(scrollToPlace);
}

/** @param {import("./api.js").FollowedFile} known */
async function follow(known) {
  const saved = document.hidden ? undefined : await followedFile().catch(() => undefined);
  const isSameFile = saved?.absolute_path === known.absolute_path;
  // Messages name the file by the path that the server was given, which a restart can change.
  const isNew = isSameFile && (isOutOfStep || saved?.version !== known.version || saved?.path !== known.path);
  if (saved !== undefined && (isSameFile !== isServed || isNew)) {
    isServed = isSameFile;
    file = isSameFile ? saved : known;
    if (isEdited() && editorText() !== fileText()) {
      check();
    } else {
      openText(null);
    }
  }
  setTimeout(() => follow(file || known), followMs);
}

/** The game as the editor has it now. It is rejected with the reason if the game is refused. */
export function ownGame() {
  if (!checking) {
    check();
  }
  return /** @type {Promise<OwnGame>} */ (checking);
}

/** @param {string} bet The figures and the sheet are then for it, whenever the game has it. */
export function showBet(bet) {
  const before = betToSolve();
  chosenBet = bet;
  if (checking && betToSolve() !== before) {
    check(undefined, checking);
  }
}

/** @param {() => void} listen */
export const onOwnGameChange = (listen) => listeners.addEventListener("change", listen);

/** Puts the caret where the game needs work. */
export const goToFault = () => (errorPlace ? goTo(errorPlace) : focusEditor());

/** @param {import("./api.js").FollowedFile | null} followed */
export function startBench(followed) {
  const attempt = errorsIn("page-error");
  file = followed;
  startEditor(onEdit);
  onClick("error-button", goToFault);
  onClick("reload-button", () => {
    if (confirm(`Discard your draft and go back to ${file?.path}? To keep the draft, cancel and download it first.`)) {
      openText(null);
    }
  });
  // The commands that replay a draft call it by this name.
  onClick("save-button", () => download(new Blob([editorText()]), `pasted-game.${isScript() ? "lua" : "toml"}`));
  onClick("example-button", () => attempt(async () => {
    const { text = "" } = await describeGame({ game: example });
    if (isEmpty()) {
      setEditorText(text);
      onEdit(true);
    }
  }));
  openText(startDrafts(openText));
  // A server that was started again has lost the sheet.
  onServerReturn(() => forgetLostSheet().then(() => check()));
  // While the user was elsewhere, another tab's sheets may have pushed it out, or the server may have come and gone.
  addEventListener("focus", async () => (await forgetLostSheet()) && check(undefined, checking));
  if (file) {
    follow(file);
  }
}
