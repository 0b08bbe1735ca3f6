// Pictures for the symbols of the built-in slots, each on a square of 100. Any other symbol is shown as its name.

import { html, svg } from "./dom.js";

/** @type {(d: string, colour: string) => SVGElement} */
const shape = (d, colour) => svg("path", { d, fill: colour });

/** @type {(d: string, colour: string, width?: number) => SVGElement} */
const line = (d, colour, width = 4) =>
  svg("path", { d, fill: "none", stroke: colour, "stroke-width": width, "stroke-linecap": "round" });

/** @type {(cx: number, cy: number, r: number, colour: string) => SVGElement} */
const disc = (cx, cy, r, colour) => svg("circle", { cx, cy, r, fill: colour });

/** @type {(text: string, y: number, size: number, colour: string) => SVGElement} */
const letters = (text, y, size, colour) =>
  svg("text", { x: 50, y, fill: colour, "font-size": size, "font-weight": 700, "text-anchor": "middle" }, text);

/** @param {number} number */
const bars = (number) => Array.from({ length: number }, (_, i) => 51 - 14 * number + 28 * i)
  .flatMap((y) => [shape(`M8 ${y}h84v25H8z`, "#1c1c22"), letters("BAR", y + 20, 21, "#fff")]);

const leaf = () => shape("M52 22Q58 4 80 8Q74 26 52 22", "#3f9b3a");
const stalk = () => line("M50 30Q49 18 44 11", "#6b4422");
const shine = () => line("M26 54Q26 44 35 40", "#fff8", 5);

/** @type {Record<string, () => SVGElement[]>} */
const pictures = {
  ACORN: () => [
    stalk(), shape("M26 46h48Q76 80 50 94Q24 80 26 46", "#c98b3e"), shape("M18 50Q18 22 50 22T82 50z", "#6b4422"),
  ],
  ANCHOR: () => [
    line("M50 28v60M33 40h34M16 62Q22 88 50 88T84 62M10 70l6-10 11 5M90 70l-6-10-11 5", "#27496d", 7),
    disc(50, 18, 12, "#27496d"), disc(50, 18, 5, "#fffdf6"),
  ],
  APPLE: () => [
    stalk(), shape("M50 30C20 14 4 44 18 72C28 94 42 92 50 88C58 92 72 94 82 72C96 44 80 14 50 30", "#62b236"),
    shape("M52 22Q58 4 80 8Q74 26 52 22", "#26702a"), shine(),
  ],
  BAR: () => bars(1),
  BAR2: () => bars(2),
  BAR3: () => bars(3),
  BEACON: () => [
    shape("M50 26 4 10v32zM50 26l46-16v32z", "#ffd95e"), shape("M41 34h18l8 60H33z", "#d2323a"),
    shape("M39 50h22l2 13H37zM35.5 74h29l1 9h-31z", "#f4e9dc"), shape("M38 20 50 6l12 14zM37 32h26v5H37z", "#27496d"),
  ],
  BEE: () => [
    disc(40, 28, 16, "#bfe0f5"), disc(60, 30, 14, "#9ccdee"),
    shape("M12 62a38 25 0 0 1 72-6l12 6-12 6a38 25 0 0 1-72-6", "#f5b916"), line("M44 44v36M63 45v34", "#2a2320", 8),
    disc(26, 57, 3.5, "#2a2320"),
  ],
  BELL: () => [
    disc(50, 82, 10, "#9c6a10"), disc(50, 14, 7, "#9c6a10"),
    shape("M50 15C24 15 28 50 20 64L11 74v6h78v-6l-9-10C72 50 76 15 50 15", "#eab020"), line("M21 67h58", "#b9800f", 3),
    line("M35 48Q35 32 43 27", "#fff9", 5),
  ],
  BERRY: () => [
    shape("M50 94C26 82 10 52 20 34Q50 16 80 34C90 52 74 82 50 94", "#dc2f43"),
    shape("M50 8l6 14 22-2-14 12 2 10-16-8-16 8 2-10-14-12 22 2z", "#3f9b3a"),
    line("M32 52v2M50 50v2M68 52v2M41 66v2M59 66v2M50 79v2", "#ffe9a3", 3),
  ],
  BLANK: () => [line("M40 50h20", "#d8d2c2")],
  CHERRY: () => [
    line("M29 58Q36 28 58 12Q60 40 70 60", "#4c7d26"), shape("M58 13Q76 2 92 18Q72 28 58 13", "#3f9b3a"),
    disc(28, 69, 20, "#d11a2d"), disc(70, 73, 20, "#b31226"), disc(21, 62, 5, "#fff8"), disc(63, 66, 5, "#fff8"),
  ],
  COIN: () => [
    disc(50, 50, 43, "#b9800f"), disc(50, 50, 39, "#f7cb45"), disc(50, 50, 31, "#d99e1c"), disc(50, 50, 29, "#f7cb45"),
    letters("$", 66, 46, "#8f5f08"),
  ],
  COMET: () => [
    shape("M18 50 70 8 58 30 94 6 72 42 92 32 50 82z", "#f3a33b"), disc(34, 66, 23, "#c4571c"),
    disc(34, 66, 14, "#ffd98a"),
  ],
  FIG: () => [
    shape("M45 10h10C56 36 84 42 84 66Q82 92 50 92T16 66C16 42 44 36 45 10", "#6c3a72"),
    shape("M50 42Q72 56 70 70T50 83T30 70T50 42", "#ee8a96"),
    line("M44 64v1M55 61v1M51 73v1M40 73v1M61 71v1", "#ffe9a3", 3),
  ],
  FOX: () => [
    shape("M12 8l26 20h24L88 8l4 48-42 36L8 56z", "#e2701f"), shape("M8 56Q36 54 50 92Q64 54 92 56L50 92z", "#f7e3cb"),
    disc(34, 50, 4, "#2a2320"), disc(66, 50, 4, "#2a2320"), disc(50, 87, 6, "#2a2320"),
  ],
  HARE: () => [
    line("M39 50 32 12M61 50l7-38", "#a58a6d", 17), line("M38 42 33 14M62 42l5-28", "#f0c4c0", 6),
    disc(50, 68, 27, "#a58a6d"), disc(39, 63, 3.5, "#2a2320"), disc(61, 63, 3.5, "#2a2320"),
    shape("M44 74h12l-6 8z", "#f0c4c0"),
  ],
  LEAF: () => [
    shape("M20 80C4 34 44 12 88 12C90 56 66 94 20 80", "#4aa53f"), line("M12 90 68 32M38 63V42M48 53h20", "#26702a", 3),
  ],
  LEMON: () => [
    shape("M12 78C6 40 36 12 76 18Q90 14 88 28C94 64 62 92 24 86Q10 90 12 78", "#f6d21f"),
    line("M27 54Q32 36 50 31", "#fffb", 5),
  ],
  MOON: () => [
    shape("M56 8A42 42 0 1 0 90 66A35 35 0 0 1 56 8", "#5565c4"),
    shape("M74 20l4 10 10 4-10 4-4 10-4-10-10-4 10-4z", "#eab020"),
  ],
  OWL: () => [
    shape("M18 8l20 12h24L82 8v52Q82 94 50 94T18 60z", "#7d5535"), disc(35, 42, 14, "#f7e3cb"),
    disc(65, 42, 14, "#f7e3cb"), disc(35, 42, 6, "#2a2320"), disc(65, 42, 6, "#2a2320"),
    shape("M43 54h14l-7 13z", "#eab020"),
  ],
  PEACH: () => [disc(50, 58, 36, "#f99b5d"), line("M50 25Q68 54 54 90", "#e26b45", 3), leaf(), shine()],
  PEAR: () => [
    stalk(), shape("M50 20C30 20 38 42 26 56C12 76 28 94 50 94S88 76 74 56C62 42 70 20 50 20", "#b7c933"), leaf(),
  ],
  PLUM: () => [stalk(), disc(50, 59, 34, "#5a3fa8"), leaf(), shine()],
  SEVEN: () => [
    shape("M21 15h64v16Q58 58 56 93H31Q35 60 60 34H21z", "#6d0f17"),
    shape("M17 11h64v16Q54 54 52 89H27Q31 56 56 30H17z", "#dc2230"),
  ],
  SHELL: () => [
    shape("M36 90V78L8 48Q14 14 50 12T92 48L64 78v12z", "#f0a08f"),
    line("M50 80V18M44 76 30 26M56 76l14-50M38 73 16 44M62 73l22-29", "#c96a5c", 2.5),
  ],
  SHIP: () => [shape("M53 6q28 24 30 58H53zM47 20v44H18z", "#4f9fd8"), shape("M8 69h84L76 90H24z", "#7d4525")],
  WHALE: () => [
    shape("M6 62C6 30 54 30 68 58Q78 58 78 46L68 32l15 5 13-7-6 18C90 76 66 86 40 86T6 62", "#2f6fb2"),
    line("M34 32Q34 16 22 18M34 32Q34 16 46 18", "#6fc0ea"), disc(24, 60, 3.5, "#fff"),
  ],
  WILD: () => [shape("M50 6l13 29 32 3-24 21 7 32-28-17-28 17 7-32L5 38l32-3z", "#8a35c9"), disc(50, 52, 9, "#ffd95e")],
};

const cardColours = new Map([
  ["A", "#c22432"], ["K", "#2459b8"], ["Q", "#8d3aa8"], ["J", "#1d7f46"], ["TEN", "#bd5f0c"], ["NINE", "#0b7285"],
]);
// They are far apart, so that matching cells stand out as pictures do.
const tileColours = [
  "#c0262d", "#1f5fbf", "#1b7f3b", "#7b2fb0", "#c2650a", "#22262b", "#0a8a96", "#c9388f", "#6b4423", "#7a8210",
  "#66758c", "#16205e",
];
const cardDigits = new Map([["TEN", "10"], ["NINE", "9"]]);

/**
 * A symbol's picture with its name below, or else its name alone.
 * @param {string} name
 * @param {string[]} tiled The game's symbols that have been drawn as tiles so far. A new one is added.
 * @returns {Element[]}
 */
export function drawSymbol(name, tiled) {
  const square = { viewBox: "0 0 100 100" };
  if (Object.keys(pictures).includes(name)) {
    return [svg("svg", square, ...pictures[name]()), html("small", "", name)];
  }
  const text = cardDigits.get(name) || name;
  const size = Math.min(68, 125 / text.length);
  const cardColour = cardColours.get(name);
  if (cardColour) {
    return [svg("svg", square, letters(text, 50 + 0.36 * size, size, cardColour))];
  }
  const place = tiled.includes(name) ? tiled.indexOf(name) : tiled.push(name) - 1;
  const tile = svg("rect", { y: 4, width: 100, height: 92, rx: 22, fill: tileColours[place % tileColours.length] });
  return [svg("svg", square, tile, letters(text, 50 + 0.36 * size, size, "#fff"))];
}
