// A text area with line numbers, which can mark lines and go to a place in one.

import { byId, find, html } from "./dom.js";

/** @typedef {import("./faults.js").Place} Place */

const letterWidthInEms = 0.6;

const area = find("editor-text", HTMLTextAreaElement);
const frame = byId("editor");

function numberLines() {
  const lines = area.value.split("\n").length;
  byId("line-numbers").textContent = Array.from({ length: lines }, (_, line) => line + 1).join("\n");
  frame.style.setProperty("--digits", String(Math.max(2, String(lines).length)));
}

export const editorText = () => area.value;

/** @param {string} text */
export function setEditorText(text) {
  const { scrollTop } = area;
  area.value = text;
  area.scrollTop = scrollTop;
  numberLines();
}

export const focusEditor = () => area.focus();

/** @type {(className: string, place: Place) => HTMLElement} */
function markOf(className, { line }) {
  const mark = html("div", className);
  mark.style.setProperty("--line-number", String(line));
  return mark;
}

/** @type {(error: Place | undefined, warnings: Place[]) => void} */
export const markLines = (error, warnings) =>
  byId("marks").replaceChildren(...warnings.map((place) => markOf("warned", place)), error ? markOf("", error) : "");

/** @param {Place} place */
export function scrollToPlace({ line, column, length }) {
  const { lineHeight, fontSize } = getComputedStyle(area);
  area.scrollTop = (line - 0.5) * parseFloat(lineHeight) - area.clientHeight / 2;
  area.scrollLeft = (column + length) * letterWidthInEms * parseFloat(fontSize) - 0.7 * area.clientWidth;
}

/** @param {Place} place */
export function goTo(place) {
  const start = area.value.split("\n", place.line - 1).reduce((sum, text) => sum + text.length + 1, place.column);
  area.focus();
  area.setSelectionRange(start, start + place.length);
  scrollToPlace(place);
}

/** @param {(isPasted: boolean) => void} onEdit */
export function startEditor(onEdit) {
  area.addEventListener("input", (event) => {
    numberLines();
    onEdit(event instanceof InputEvent && event.inputType === "insertFromPaste");
  });
  area.addEventListener("scroll", () => frame.style.setProperty("--scrolled", `${area.scrollTop}px`));
}
