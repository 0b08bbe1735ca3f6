// A slot's window: its faces, and how they come to be there.

import { html, move, svg } from "./dom.js";
import { faceInWords } from "./format.js";
import { cellMultiplier, respinFace, symbolFace } from "./slot-faces.js";

/**
 * @typedef {import("./api.js").Face} Face
 * @typedef {import("./api.js").Step} Step
 */

const blurredFaces = 9;

/** @param {Face[][]} faces A reel that is shorter than its neighbours has faces without names. */
const columnsOf = (faces) =>
  faces[0].map((_, reel) => faces.map((row) => row[reel]).filter((face) => face.name && !face.top));

/** @param {Face[][]} faces */
const topRowOf = (faces) => (faces[0].some((face) => face.top) ? faces[0] : []);

/** @param {Step} sample */
export function makeWindow(sample) {
  const reels = html("div", "reels");
  reels.setAttribute("role", "img");
  const topRow = html("div", "top-row");
  topRow.setAttribute("aria-hidden", "true");
  const lines = svg("svg", { class: "paylines", viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  const seen = new Set(sample.faces.flat().map((face) => face.name).filter(Boolean));
  /** @type {HTMLElement[][]} By reel, and then by row. */
  let cells = [];
  /** @type {string[]} */
  const tiled = [];
  const drawFace = (/** @type {Face} */ face) => symbolFace(face, tiled);

  /** @type {(reel: number, before: Face[], milliseconds: number) => Promise<void>} */
  async function spin(reel, before, milliseconds) {
    const frame = reels.children[reel];
    const strip = frame.children[0];
    const names = [...seen];
    const passing = Array.from({ length: blurredFaces }, (_, i) =>
      drawFace({ name: names[(i + reel) % names.length], wins: false }));
    const sticking = before.flatMap((face, row) => {
      const fixed = drawFace({ ...face, changed: false });
      fixed.style.setProperty("--row", String(row));
      return face.held ? [fixed] : [];
    });
    strip.append(...passing);
    frame.append(...sticking);
    const from = { translate: `0 ${-100 * (1 - cells[reel].length / strip.children.length)}%`, filter: "blur(2px)" };
    await move(strip, [from, { translate: "0 0", filter: "none" }], (0.7 + (0.6 * reel) / cells.length) * milliseconds);
    [...passing, ...sticking].forEach((face) => face.remove());
  }

  /** @type {(reel: number, before: Face[], milliseconds: number) => Promise<unknown>} */
  function drop(reel, before, milliseconds) {
    const kept = before.flatMap((face, row) => (face.wins ? [] : [row]));
    const gone = before.length - kept.length;
    return Promise.all(cells[reel].map((cell, row) => {
      const from = row < gone ? row - gone : kept[row - gone];
      return move(cell, [{ translate: `0 ${100 * (from - row)}%` }, { translate: "0 0" }], milliseconds);
    }));
  }

  /** @type {(reel: number, column: Face[], milliseconds: number) => Promise<unknown>} */
  const respin = (reel, column, milliseconds) => Promise.all(cells[reel].map((cell, row) => {
    const { held, wins: isNew } = column[row];
    return move(cell, [{ offset: 0, ...(held ? { scale: "0" } : { background: "#fff5" }) }],
      held && !isNew ? 0 : milliseconds);
  }));

  /** @type {(faces: Face[], before: Face[], isTumble: boolean, milliseconds: number) => Promise<unknown>} */
  function slideTopRow(faces, before, isTumble, milliseconds) {
    const places = faces.flatMap((face, reel) => (face.top ? [reel] : []));
    const kept = isTumble ? places.filter((reel) => !before[reel].wins) : [];
    return Promise.all(places.map((reel, place) => {
      const from = kept[place] ?? reel + places.length - kept.length;
      const start = { translate: `${100 * (from - reel)}%`, opacity: place < kept.length ? 1 : 0 };
      return move(topRow.children[reel], [start, { translate: "0", opacity: 1 }], milliseconds);
    }));
  }

  /** @type {(lit: (row: number, reel: number) => boolean, wins: import("./api.js").Win[]) => void} */
  function light(lit, wins) {
    const firstRow = topRow.children.length > 0 ? 1 : 0;
    [...topRow.children].forEach((cell, reel) => cell.classList.toggle("wins", lit(0, reel)));
    cells.forEach((column, reel) =>
      column.forEach((cell, row) => cell.classList.toggle("wins", lit(firstRow + row, reel))));
    lines.replaceChildren(...wins.filter(({ line }) => line.length > 0).map(({ line }) => {
      const heights = line.map((row, reel) => (row + 0.5) / cells[reel].length);
      const middles = heights.map((y, reel) => `${(reel + 0.5) / line.length},${y}`);
      return svg("polyline", { points: [`0,${heights[0]}`, ...middles, `1,${heights[line.length - 1]}`].join(" ") });
    }));
  }

  /**
   * @param {Step} step
   * @param {Step | undefined} earlier The window before it in the same round.
   * @param {number} milliseconds
   */
  async function land(step, earlier, milliseconds) {
    const isRespin = step.kind === "respin";
    const columns = columnsOf(step.faces);
    const before = earlier && !step.award && earlier.feature === step.feature ? columnsOf(earlier.faces) : [];
    if (step.kind === "tumble") {
      const winners = [topRow, reels].flatMap((part) => [...part.querySelectorAll(".wins")]);
      await Promise.all(winners.map((cell) => move(cell, [{ scale: "0" }], 0.4 * milliseconds)));
    }
    if (!isRespin) {
      columns.flat().forEach((face) => seen.add(face.name));
    }
    cells = columns.map((column) => column.map(isRespin ? respinFace : drawFace));
    lines.replaceChildren();
    reels.className = isRespin ? "reels respins" : "reels";
    reels.replaceChildren(...cells.map((column, reel) => {
      const frame = html("div", "reel", html("div", "", ...column), ...columns[reel].flatMap(cellMultiplier));
      frame.style.setProperty("--count", String(column.length));
      return frame;
    }));
    const top = topRowOf(step.faces);
    topRow.replaceChildren(...top.map((face) => (face.top ? drawFace(face) : html("div", ""))));
    const changed = [topRow, reels].flatMap((part) => [...part.querySelectorAll(".changed")]);
    await Promise.all(step.kind === "modifier"
      ? changed.map((cell) => move(cell, [{ scale: "0 1" }, { scale: "1" }], milliseconds))
      : [
        slideTopRow(top, earlier?.faces[0] || [], step.kind === "tumble" && earlier !== undefined, milliseconds),
        ...columns.map((column, reel) => (isRespin ? respin(reel, column, milliseconds)
          : (step.kind === "tumble" ? drop : spin)(reel, before[reel] || [], milliseconds))),
      ]);
    reels.setAttribute("aria-label", step.faces.map((row) => row.map(faceInWords).join(", ")).join("; "));
  }

  /** @type {(step: Step, win: import("./api.js").Win | null) => void} */
  function showWin(step, win) {
    [topRow, reels].forEach((part) => part.classList.toggle("one-win", win !== null));
    reels.querySelectorAll(".expanded").forEach((cover) => cover.remove());
    for (const [row, reel] of win?.expands ? win.cells : []) {
      const { name } = step.faces[row][reel];
      reels.children[reel].append(html("div", "expanded", ...cells[reel].map(() => drawFace({ name, wins: true }))));
    }
    if (win) {
      light((row, reel) => win.cells.some((cell) => cell[0] === row && cell[1] === reel), [win]);
    } else {
      light((row, reel) => step.faces[row][reel].wins, step.wins);
    }
  }

  return { elements: [topRow, reels, lines], land, showWin };
}
