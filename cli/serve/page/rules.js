// The Rules dialog.

import { byId, find, html, svg } from "./dom.js";

const cellSize = 13;

/** @type {(line: number[], place: number, rows: number) => HTMLElement} */
function lineShape(line, place, rows) {
  const cells = line.flatMap((on, reel) => Array.from({ length: rows }, (_, row) =>
    svg("rect", { x: reel * cellSize, y: row * cellSize, width: cellSize - 2, height: cellSize - 2, rx: 2,
      class: row === on ? "on" : "" })));
  const size = { width: line.length * cellSize, height: rows * cellSize };
  const label = `Rows ${line.map((row) => row + 1).join(", ")}`;
  return html("li", "", svg("svg", { ...size, role: "img", "aria-label": label }, ...cells), `Line ${place + 1}`);
}

/** @param {import("./api.js").Game} game */
function lineShapes({ lines = [], sample }) {
  const rows = Math.max(sample.faces.length, ...lines.map((line) => Math.max(...line) + 1));
  const shapes = html("ul", "line-shapes", ...lines.map((line, place) => lineShape(line, place, rows)));
  return lines.length === 0 ? [] : [html("h3", "", lines.length === 1 ? "The line" : "The lines"), shapes];
}

/** @param {import("./api.js").Game} game The first line of its rules is the title, and indented ones are rows. */
export function showRules(game) {
  const [title, ...lines] = game.rules.trimEnd().split("\n");
  const text = byId("rules-text");
  byId("rules-title").textContent = title;
  text.replaceChildren(...lines.map((line) => {
    if (line.startsWith(" ")) {
      return html("div", "", ...line.trim().split(/ {2,}/).map((column) => html("span", "", column)));
    }
    return html(line.endsWith(":") ? "h3" : "p", "", line);
  }), ...lineShapes(game));
  find("rules-dialog", HTMLDialogElement).showModal();
  text.scrollTop = 0;
}
