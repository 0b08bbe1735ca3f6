// A text area with line numbers, which can mark a line and go to it.

import { byId, find } from "./dom.js";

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

/** @param {number | null} line */
export function markLine(line) {
  byId("error-mark").hidden = line === null;
  frame.style.setProperty("--error-line", String(line));
}

/** @param {number} line */
export function scrollToLine(line) {
  area.scrollTop = (line - 0.5) * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2;
  area.scrollLeft = 0;
}

/** @param {number} line */
export function goToLine(line) {
  const start = area.value.split("\n", line - 1).reduce((length, text) => length + text.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start);
  scrollToLine(line);
}

/** @param {(isPasted: boolean) => void} onEdit */
export function startEditor(onEdit) {
  area.addEventListener("input", (event) => {
    numberLines();
    onEdit(event instanceof InputEvent && event.inputType === "insertFromPaste");
  });
  area.addEventListener("scroll", () => frame.style.setProperty("--scrolled", `${area.scrollTop}px`));
}
