// The observed return against the rounds played, closing in on the exact value.

import { svg } from "./dom.js";
import { percent } from "./format.js";

const height = 300;
const margin = { left: 70, right: 16, top: 10, bottom: 44 };
// Earlier rounds swing so widely that they would flatten the rest.
const decadesShown = 4;
const bandSteps = 60;

/** @param {number} span */
function tickStep(span) {
  const unit = 10 ** Math.floor(Math.log10(span / 6));
  return unit * ([1, 2, 5].find((factor) => span / (unit * factor) <= 7) || 10);
}

/** @type {(low: number, high: number, step: number) => number[]} */
function multiples(low, high, step) {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** @param {number} power */
const powerName = (power) =>
  power < 15 ? 10 ** (power % 3) + ["", "K", "M", "B", "T"][Math.floor(power / 3)] : `1e${power}`;

/**
 * @param {import("./api.js").Estimate[]} estimates At least one.
 * @param {import("./api.js").Exact} exact
 * @param {number} planned The rounds of the whole run.
 * @param {number} width
 */
export function drawChart(estimates, exact, planned, width) {
  const latest = estimates[estimates.length - 1];
  const shown = estimates.filter(({ rounds }) => rounds >= latest.rounds / 10 ** decadesShown);
  const last = Math.log10(Math.max(10, Math.min(planned, 10 * latest.rounds)));
  const first = Math.max(0, Math.min(Math.log10(shown[0].rounds), last - 1));
  const centre = exact.rtp === null ? latest.rtp : exact.rtp;
  /** @param {number} power */
  const spread = (power) => (2 * (exact.std_dev || 0)) / 10 ** (power / 2);
  const reach = 1.08 * Math.max(spread(first), ...shown.map(({ rtp }) => Math.abs(rtp - centre))) || 0.01;
  const [low, high] = [Math.max(0, centre - reach), centre + reach];

  const [left, right, top, bottom] = [margin.left, width - margin.right, margin.top, height - margin.bottom];
  /** @param {number} power */
  const x = (power) => left + ((right - left) * (power - first)) / (last - first);
  /** @param {number} rtp */
  const y = (rtp) => bottom - ((bottom - top) * (Math.max(low, rtp) - low)) / (high - low);

  const step = tickStep(high - low);
  const decimals = Math.max(0, -Math.floor(Math.log10(100 * step) + 1e-9));
  const powers = Array.from({ length: bandSteps + 1 }, (_, i) => first + ((last - first) * i) / bandSteps);
  /** @param {number} side */
  const bandEdge = (side) => powers.map((power) => `${x(power)},${y(centre + side * spread(power))}`);
  const path = shown.map(({ rounds, rtp }) => `${x(Math.log10(rounds))},${y(rtp)}`);
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The return as rounds add up" },
    ...multiples(low, high, step).flatMap((rtp) => [
      svg("path", { class: "grid", d: `M${left} ${y(rtp)}H${right}` }),
      svg("text", { x: left - 6, y: y(rtp) + 4, "text-anchor": "end" }, percent(rtp, decimals)),
    ]),
    ...multiples(first, last, 1).flatMap((power) => [
      svg("path", { class: "grid", d: `M${x(power)} ${top}V${bottom}` }),
      svg("text", { x: x(power), y: bottom + 17, "text-anchor": "middle" }, powerName(power)),
    ]),
    svg("text", { x: (left + right) / 2, y: height - 6, "text-anchor": "middle" }, "Rounds (log scale)"),
    svg("text", { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)`, "text-anchor": "middle" }, "Return"),
    ...(exact.rtp === null ? [] : [
      svg("polygon", { class: "band", points: [...bandEdge(1), ...bandEdge(-1).reverse()].join(" ") }),
      svg("path", { class: "exact", d: `M${left} ${y(centre)}H${right}` }),
    ]),
    svg("polyline", { class: "observed", points: path.join(" ") }),
    svg("circle", { class: "latest", cx: x(Math.log10(latest.rounds)), cy: y(latest.rtp), r: 5 }));
}
