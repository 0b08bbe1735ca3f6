// A slot's window: its faces, and how they come to be there.

import { html, move, svg } from "./dom.js";
import { drawSymbol } from "./symbols.js";

/**
 * @typedef {import("./api.js").Face} Face
 * @typedef {import("./api.js").Step} Step
 */

const blurredFaces = 9;

/** @param {Face[][]} faces A reel that is shorter than its neighbours has faces without names. */
const columnsOf = (faces) => faces[0].map((_, reel) => faces.map((row) => row[reel]).filter((face) => face.name));

/** @type {(face: Face) => HTMLElement} */
const respinFace = ({ value, held }) => html("div", "face", ...(held ? [html("div", "coin", value || "")] : []));

/** @param {Step} sample */
export function makeWindow(sample) {
  const reels = html("div", "reels");
  reels.setAttribute("role", "img");
  const lines = svg("svg", { class: "paylines", viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  const seen = new Set(sample.faces.flat().map((face) => face.name).filter(Boolean));
  /** @type {HTMLElement[][]} By reel, and then by row. */
  let cells = [];
  /** @type {string[]} */
  const tiled = [];

  /** @type {(face: Face) => HTMLElement} */
  const symbolFace = ({ name, value, held, revealed }) => html("div", held ? "face held" : "face",
    ...drawSymbol(name, tiled),
    ...(value ? [html("small", "value", value)] : []),
    ...(revealed ? [html("small", "revealed", "?")] : []));

  /** @type {(reel: number, before: Face[], milliseconds: number) => Promise<void>} */
  async function spin(reel, before, milliseconds) {
    const frame = reels.children[reel];
    const strip = frame.children[0];
    const names = [...seen];
    const passing = Array.from({ length: blurredFaces }, (_, i) =>
      symbolFace({ name: names[(i + reel) % names.length], wins: false }));
    const sticking = before.flatMap((face, row) => {
      const fixed = symbolFace(face);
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

  /** @type {(lit: (row: number, reel: number) => boolean, wins: import("./api.js").Win[]) => void} */
  function light(lit, wins) {
    cells.forEach((column, reel) => column.forEach((cell, row) => cell.classList.toggle("wins", lit(row, reel))));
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
      const winners = [...reels.querySelectorAll(".wins")];
      await Promise.all(winners.map((cell) => move(cell, [{ scale: "0" }], 0.4 * milliseconds)));
    }
    if (!isRespin) {
      columns.flat().forEach((face) => seen.add(face.name));
    }
    cells = columns.map((column) => column.map(isRespin ? respinFace : symbolFace));
    lines.replaceChildren();
    reels.className = isRespin ? "reels respins" : "reels";
    reels.replaceChildren(...cells.map((column) => {
      const frame = html("div", "reel", html("div", "", ...column));
      frame.style.setProperty("--count", String(column.length));
      return frame;
    }));
    await Promise.all(columns.map((column, reel) => {
      if (isRespin) {
        return respin(reel, column, milliseconds);
      }
      return (step.kind === "tumble" ? drop : spin)(reel, before[reel] || [], milliseconds);
    }));
    reels.setAttribute("aria-label", step.faces.map((row) => row.map((face) => face.name).join(", ")).join("; "));
  }

  /** @type {(step: Step, win: import("./api.js").Win | null) => void} */
  function showWin(step, win) {
    reels.classList.toggle("one-win", win !== null);
    reels.querySelectorAll(".expanded").forEach((cover) => cover.remove());
    for (const [row, reel] of win?.expands ? win.cells : []) {
      const { name } = step.faces[row][reel];
      reels.children[reel].append(html("div", "expanded", ...cells[reel].map(() => symbolFace({ name, wins: true }))));
    }
    if (win) {
      light((row, reel) => win.cells.some((cell) => cell[0] === row && cell[1] === reel), [win]);
    } else {
      light((row, reel) => step.faces[row][reel].wins, step.wins);
    }
  }

  return { elements: [reels, lines], land, showWin };
}
