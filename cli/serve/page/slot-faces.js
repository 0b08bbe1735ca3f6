// What one cell of a slot looks like.

import { html } from "./dom.js";
import { drawSymbol } from "./symbols.js";

/** @typedef {import("./api.js").Face} Face */

const maxSplitPictures = 3;

/** @type {(className: string, text: string | false | undefined) => HTMLElement[]} */
const badge = (className, text) => (text ? [html("small", className, text)] : []);

/** @type {(face: Face, ...content: Element[]) => HTMLElement} */
const cellOf = ({ changed }, ...content) => html("div", changed ? "face changed" : "face", ...content);

/** @type {(face: Face, tiled: string[]) => HTMLElement} */
export function symbolFace(face, tiled) {
  const { name, value, held, revealed, cash, times = 1 } = face;
  const pictures = Array.from({ length: Math.min(times, maxSplitPictures) }, () => drawSymbol(name, tiled));
  const cell = cellOf(face,
    ...(times > 1 ? [html("div", "split", ...pictures.map(([picture]) => picture))] : pictures[0]),
    ...badge("value", times > maxSplitPictures ? `${times} of` : value),
    ...badge("cash", cash),
    ...badge("revealed", revealed && "?"));
  cell.classList.toggle("held", Boolean(held));
  return cell;
}

/** @param {Face} face A hold's coin is named for its effect, if it has one. */
export function respinFace(face) {
  const effect = face.name !== "HELD" && face.name;
  const coin = html("div", effect ? "coin special" : "coin", ...badge("", effect), face.value || "");
  return cellOf(face, ...(face.held ? [coin] : []));
}

/** @type {(face: Face, row: number) => HTMLElement[]} A cell that has won is marked, even before it multiplies. */
export function cellMultiplier({ cell_multiplier: multiplier = 0 }, row) {
  const spot = html("div", "spot-multiplier", ...(multiplier > 1 ? [html("b", "", `×${multiplier}`)] : []));
  spot.style.setProperty("--row", String(row));
  return multiplier ? [spot] : [];
}
