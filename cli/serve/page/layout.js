// The roulette betting layout. The server says which bins each bet covers; this file only finds it a place.

import { html } from "./dom.js";

/**
 * In cells: x runs from the zeros to the columns, and y from the top row of numbers to the even-money bets.
 * A place with no size is a point on the lines between numbers.
 * @typedef {{x: number, y: number, w: number, h: number, label: string}} Place
 */

const band = 0.85;
const evenMoneyBets = ["low", "even", "red", "black", "odd", "high"];
const evenMoneyLabels = ["1–18", "Even", "Red", "Black", "Odd", "19–36"];
/** @type {Record<string, number[]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(bin: string, zeros: string[]) => Place} */
function cellOf(bin, zeros) {
  if (zeros.includes(bin)) {
    const h = 3 / zeros.length;
    return { x: 0, y: 3 - h * (zeros.indexOf(bin) + 1), w: 1, h, label: bin };
  }
  const index = Number(bin) - 1;
  return { x: 1 + Math.floor(index / 3), y: 2 - (index % 3), w: 1, h: 1, label: bin };
}

/** @type {(spot: import("./api.js").Spot, zeros: string[]) => Place} */
function placeOf({ bet, bins, odds }, zeros) {
  const [family, which] = bet.split(":");
  const nth = Number(which) - 1;
  if (family === "straight") {
    return cellOf(bins[0], zeros);
  }
  if (family === "dozen") {
    return { x: 1 + 4 * nth, y: 3, w: 4, h: band, label: `${["1st", "2nd", "3rd"][nth]} 12` };
  }
  if (family === "column") {
    return { x: 13, y: 2 - nth, w: 1, h: 1, label: `${odds}:1` };
  }
  if (evenMoneyBets.includes(bet)) {
    const index = evenMoneyBets.indexOf(bet);
    return { x: 1 + 2 * index, y: 3 + band, w: 2, h: band, label: evenMoneyLabels[index] };
  }
  const cells = bins.filter((bin) => !zeros.includes(bin)).map((bin) => cellOf(bin, zeros));
  /** @param {"x" | "y"} axis */
  const middle = (axis) => cells.reduce((sum, cell) => sum + cell[axis] + 0.5, 0) / cells.length;
  const spansAllRows = new Set(cells.map((cell) => cell.y)).size === 3;
  return { x: cells.length < bins.length ? 1 : middle("x"), y: spansAllRows ? 3 : middle("y"), w: 0, h: 0, label: "" };
}

/**
 * The nearest button in a direction on the screen.
 * @type {(from: Element, direction: number[], buttons: HTMLElement[]) => HTMLElement | undefined}
 */
function neighbour(from, [dx, dy], buttons) {
  /** @param {Element} element */
  const centre = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x0, y0] = centre(from);
  const ahead = buttons.map((button) => {
    const [x, y] = centre(button);
    return { button, along: (x - x0) * dx + (y - y0) * dy, aside: Math.abs((x - x0) * dy + (y - y0) * dx) };
  }).filter(({ along }) => along > 4);
  return ahead.sort((a, b) => a.along + 2 * a.aside - b.along - 2 * b.aside).map(({ button }) => button)[0];
}

/**
 * @param {import("./api.js").Bin[]} bins
 * @param {import("./api.js").Spot[]} spots Those with no odds are called bets, which have no one place.
 * @param {(bet: string) => void} chooseBet
 */
export function makeLayout(bins, spots, chooseBet) {
  const zeros = bins.map(({ name }) => name).filter((name) => Number(name) === 0).sort();
  const colours = new Map(bins.map(({ name, colour }) => [`straight:${name}`, colour]));

  /** @type {(className: string, marked: (string | null)[]) => void} */
  const markBins = (className, marked) => buttons.forEach((button) =>
    button.classList.toggle(className, marked.some((bin) => button.dataset.bet === `straight:${bin}`)));

  /** @type {HTMLElement[]} */
  const buttons = spots.filter((spot) => spot.odds !== null).map((spot) => {
    const { label, ...place } = placeOf(spot, zeros);
    const look = colours.has(spot.bet) ? `number ${colours.get(spot.bet)}` : place.y >= 3 ? "outside" : "";
    const button = html("button", label ? `spot ${look}` : "edge", label);
    button.classList.toggle("red", spot.bet === "red" || look.endsWith("red"));
    button.classList.toggle("black", spot.bet === "black" || look.endsWith("black"));
    Object.entries(place).forEach(([name, value]) => button.style.setProperty(`--${name}`, String(value)));
    button.dataset.bet = spot.bet;
    button.title = `${spot.bet}, pays ${spot.odds} to 1`;
    button.setAttribute("aria-label", button.title);
    button.addEventListener("click", () => chooseBet(spot.bet));
    button.addEventListener("pointerenter", () => markBins("previewed", spot.bins));
    button.addEventListener("pointerleave", () => markBins("previewed", []));
    button.addEventListener("keydown", (event) => {
      if (event.key in arrows) {
        event.preventDefault();
        (neighbour(button, arrows[event.key], buttons) || button).focus();
      }
    });
    button.addEventListener("focus", () => makeTabStop(button));
    return button;
  });

  /** @type {(stop: HTMLElement) => void} */
  const makeTabStop = (stop) =>
    buttons.forEach((button) => button.setAttribute("tabindex", button === stop ? "0" : "-1"));

  const element = html("div", "layout", ...buttons);
  element.setAttribute("role", "toolbar");
  element.setAttribute("aria-label", "Betting layout: arrow keys move, and Enter places the chip");
  return {
    element,
    /** @param {string | null} bin */
    markLanded: (bin) => markBins("landed", [bin]),
    /** @param {string} chosen */
    markBet(chosen) {
      buttons.forEach((button) => button.setAttribute("aria-pressed", String(button.dataset.bet === chosen)));
      makeTabStop(buttons.find((button) => button.dataset.bet === chosen) || buttons[0]);
      markBins("covered", spots.filter(({ bet }) => bet === chosen).flatMap((spot) => spot.bins));
    },
  };
}
