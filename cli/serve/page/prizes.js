// A feature's wheel, or its prizes to pick.

import { html, move, svg } from "./dom.js";

/** @typedef {import("./api.js").Face} Face */

const maxSectors = 24;

/** @param {Face} prize */
const labelOf = ({ name, value }) => (value ? `${name} ${value}` : name);

/** @type {(board: HTMLElement, prizes: Face[], milliseconds: number) => Promise<void>} */
async function turnWheel(board, prizes, milliseconds) {
  const step = 360 / prizes.length;
  const [x, y] = [96 * Math.cos(Math.PI / prizes.length), 96 * Math.sin(Math.PI / prizes.length)];
  const sectors = prizes.map((prize, place) => {
    const size = Math.min(16, 0.8 * y, 110 / labelOf(prize).length);
    return svg("g", { transform: `rotate(${place * step})` },
      svg("path", { d: `M0 0L${x} ${-y}A96 96 0 0 1 ${x} ${y}z` }),
      svg("text", { x: 88, y: 0.35 * size, "font-size": size }, labelOf(prize)));
  });
  const won = prizes.findIndex((prize) => prize.wins);
  const rotor = svg("g", {}, ...sectors);
  rotor.style.rotate = `${-won * step}deg`;
  board.replaceChildren(
    svg("svg", { viewBox: "-114 -100 228 200" }, rotor, svg("path", { class: "pointer", d: "M92 0l20-9v18z" })));
  await move(rotor, [{ rotate: `${-720 - won * step}deg` }, { rotate: rotor.style.rotate }], 2.5 * milliseconds);
  sectors[won].classList.add("wins");
}

/**
 * @param {HTMLElement} board
 * @param {import("./api.js").Step} step
 * @param {number} milliseconds
 */
export async function showPrizes(board, { kind, prizes }, milliseconds) {
  board.style.setProperty("--across", String(Math.ceil(Math.sqrt(1.5 * prizes.length))));
  if (kind === "wheel" && prizes.length > 1 && prizes.length <= maxSectors) {
    await turnWheel(board, prizes, milliseconds);
    return;
  }
  board.replaceChildren(...prizes.map((prize) =>
    html("div", prize.wins ? "wins" : prize.held ? "held" : "", labelOf(prize) || "?")));
  await move(board.children[prizes.findIndex((prize) => prize.wins)], [{ scale: "0 1" }, { scale: "1" }], milliseconds);
}
