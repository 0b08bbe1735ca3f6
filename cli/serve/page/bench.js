// The user's own game: the text in the editor, the file that it may come from, and what the server makes of it.

import { describeGame, exactSheet, followedFile } from "./api.js";
import { dimFigures, showSheet } from "./bench-figures.js";
import { attempt, byId, download, fillList, messageOf, onClick } from "./dom.js";
import { editorText, focusEditor, goToLine, markLine, scrollToLine, setEditorText, startEditor } from "./editor.js";
import { remarks } from "./format.js";
import { recall, remember } from "./storage.js";

/** @typedef {{source: import("./api.js").Source, game: import("./api.js").Game}} OwnGame */

const typingMs = 400;
const followMs = 500;
const example = "slot-lines";
const emptyMessage = "Paste or type a game file, or a game in Lua.";

/** @type {import("./api.js").FollowedFile | null} */
let file = null;
/** The file's text that the editor started from. */
let original = "";
/** @type {Promise<OwnGame> | undefined} It is undefined while an edit waits to be checked. */
let checking;
let superseded = new AbortController();
let typing = 0;
let chosenBet = "";
let isServerGone = false;
/** @type {number | null} */
let errorLine = null;
const listeners = new EventTarget();

const isEdited = () => editorText() !== original;
const isEmpty = () => editorText().trim() === "" && (file === null || isEdited());
// No game file has such a line, and a script has several.
const luaLine = /^[ \t]*(--|local\s+\w|return(\s*\{|\s+\w)|play\s*=\s*function\b)/m;
const isScript = () => (file?.path.endsWith(".lua") && !/^game\s*=/m.test(editorText())) || luaLine.test(editorText());
const draftKey = () => `draft ${file?.absolute_path || ""}`;

/** @returns {import("./api.js").Source} */
function currentSource() {
  if (file && !isEdited()) {
    return { file: 1 };
  }
  return isScript() ? { script: editorText() } : { text: editorText() };
}

function showOrigin() {
  let origin = "The text stays in this browser. Download it to keep it as a file.";
  if (file && isServerGone) {
    origin = `The server does not answer, so ${file.path} is not being followed.`;
  } else if (file && !isEdited()) {
    origin = `Following ${file.path} as it is saved. Edits made here do not change the file.`;
  } else if (file) {
    const since = file.text === original ? "" : " The file has changed since.";
    origin = `This is a draft, so ${file.path} is not being followed.${since}`;
  }
  byId("bench-origin").textContent = origin;
  byId("bench-origin").classList.toggle("detached", file !== null && (isServerGone || isEdited()));
  byId("example-button").hidden = file !== null || editorText().trim() !== "";
  byId("reload-button").hidden = file === null || !isEdited();
  byId("save-button").hidden = !isEdited();
}

/**
 * @param {"empty" | "working" | "sound" | "refused"} state
 * @param {string} message
 * @param {string[]} notes
 */
function showStatus(state, message, notes = []) {
  byId("bench-status").dataset.state = state;
  byId("bench-status").textContent = message;
  fillList(byId("bench-remarks"), notes);
  // A line of a reel file or a script is not in the editor.
  const labels = file && !isEdited() ? [file.path] : ["pasted game", "pasted-game.lua"];
  const label = state === "refused" && labels.find((name) => message.includes(`${name}:`));
  errorLine = (label && parseInt(message.split(`${label}:`)[1], 10)) || null;
  markLine(errorLine);
  byId("error-button").hidden = errorLine === null;
  byId("error-button").textContent = `Go to line ${errorLine}`;
}

/**
 * @param {OwnGame} own
 * @param {AbortSignal} signal
 */
async function solve({ source, game }, signal) {
  showStatus("working", "The game is sound. Working out its exact figures…", remarks(game.warnings));
  const bet = game.bets.slice(1).includes(chosenBet) ? chosenBet : "";
  const sheet = await exactSheet(source, bet, signal);
  const hasReturn = sheet.figures.some(({ name }) => name === "rtp");
  const figures = game.bets.length > 0 ? `These figures are for the bet ${bet || game.bets[0]}.` : "";
  showStatus("sound", `The game is sound. ${hasReturn ? figures : "It has no exact return, so simulate it."}`,
    remarks(sheet.warnings, sheet.failed_claims));
  showSheet(game, bet, sheet);
}

function describe() {
  const source = currentSource();
  return isEmpty() ? Promise.reject(new Error(emptyMessage)) : describeGame(source).then((game) => ({ source, game }));
}

/**
 * @param {(line: number) => void} showLine What to do with the line of an error.
 * @param {Promise<OwnGame>} own
 */
function check(showLine = () => {}, own = describe()) {
  clearTimeout(typing);
  superseded.abort();
  superseded = new AbortController();
  const { signal } = superseded;
  checking = own;
  dimFigures();
  showOrigin();
  own.then((sound) => (signal.aborted ? undefined : solve(sound, signal))).catch((error) => {
    if (!signal.aborted) {
      showStatus(isEmpty() ? "empty" : "refused", messageOf(error));
      if (errorLine !== null) {
        showLine(errorLine);
      }
    }
  });
  listeners.dispatchEvent(new Event("change"));
  return own;
}

const keepDraft = () => remember("localStorage", draftKey(), isEdited() ? { text: editorText(), original } : null);

/** @param {boolean} isPasted */
function onEdit(isPasted) {
  keepDraft();
  showOrigin();
  checking = undefined;
  clearTimeout(typing);
  // The caret must not leave a line that is being typed.
  typing = setTimeout(() => check(isPasted ? goToLine : undefined), isPasted ? 0 : typingMs);
}

function takeFile() {
  original = file?.text || "";
  setEditorText(original);
  keepDraft();
  check(scrollToLine);
}

async function follow() {
  const saved = document.hidden ? file : await followedFile().catch(() => null);
  if (isServerGone !== (saved === null)) {
    isServerGone = saved === null;
    showOrigin();
  }
  if (saved && saved.version !== file?.version) {
    file = saved;
    if (isEdited() && editorText() !== saved.text) {
      check();
    } else {
      takeFile();
    }
  }
  setTimeout(follow, followMs);
}

/** The game as the editor has it now. It is rejected with the reason if the game is refused. */
export const ownGame = () => checking || check();

/** @param {string} bet The figures and the sheet are then for it, if the game has it. */
export async function showBet(bet) {
  const [first] = (await ownGame().catch(() => undefined))?.game.bets || [];
  const wanted = bet === first ? "" : bet;
  if (first !== undefined && wanted !== chosenBet) {
    chosenBet = wanted;
    check(undefined, ownGame());
  }
}

/** @param {() => void} listen */
export const onOwnGameChange = (listen) => listeners.addEventListener("change", listen);

/** Puts the caret where the game needs work. */
export const goToFault = () => (errorLine === null ? focusEditor() : goToLine(errorLine));

/** @param {import("./api.js").FollowedFile | null} followed */
export function startBench(followed) {
  file = followed;
  startEditor(onEdit);
  onClick("error-button", goToFault);
  onClick("reload-button", takeFile);
  // The commands that replay a draft call it by this name.
  onClick("save-button", () => download(new Blob([editorText()]), `pasted-game.${isScript() ? "lua" : "toml"}`));
  onClick("example-button", () => attempt(byId("page-error"), async () => {
    setEditorText((await describeGame({ game: example })).text || "");
    onEdit(true);
  }));
  const draft = recall("localStorage", draftKey());
  if (draft && draft.text !== file?.text) {
    original = draft.original;
    setEditorText(draft.text);
    check(scrollToLine);
  } else {
    takeFile();
  }
  if (file) {
    follow();
  }
}
