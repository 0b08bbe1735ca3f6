import { byId, html } from "./dom.js";
import { count, counted, eventsOf, faceInWords, percent } from "./format.js";

export const maxLogged = 1000;

const log = byId("log");

export const clearLog = () => log.replaceChildren();

/** @param {HTMLElement[]} entries */
function append(entries) {
  log.append(...entries);
  [...log.children].slice(0, -2 * maxLogged).forEach((entry) => entry.remove());
  log.scrollTop = log.scrollHeight;
}

/** @param {import("./api.js").Step} step */
function stepText(step) {
  const { title, chance, faces, hands } = step;
  const events = eventsOf(step);
  const rows = [
    ...faces.map((row) => `[ ${row.map(faceInWords).join(" | ")} ]`),
    ...hands.map(({ label, cards }) => [label && `${label}:`, ...cards.map(faceInWords)].join(" ").trim()),
  ];
  const heading = chance ? `${title}, ${chance}:` : `${title}:`;
  const parts = rows.length === 1 ? [`${heading} ${rows[0]}`, ...events] : [heading, ...rows, ...events];
  return parts.join(parts.length > 2 ? "\n    " : "  ");
}

/**
 * @param {string} label
 * @param {import("./api.js").Played} played
 */
export function logRounds(label, { games, told }) {
  const unlisted = games - told.length;
  const note = `The log leaves out the first ${counted(unlisted, "game")} of this batch.`;
  append([
    ...(unlisted > 0 ? [html("div", "batch", note)] : []),
    ...told.map((trace) =>
      html("div", trace.hit ? "round won" : "round",
        html("strong", "", `${label}, game ${count(trace.round)}`),
        html("p", "", trace.scenes.map(stepText).join("\n")),
        trace.result)),
  ]);
}

/** @param {import("./api.js").Totals} totals */
export const batchInWords = ({ games, wins }) =>
  `${counted(wins, "win")} in ${counted(games, "game")}, ${percent(wins / games)}.`;

/** @type {(label: string, played: import("./api.js").Played) => void} */
export const logBatch = (label, played) =>
  append([html("div", "batch", `${label}: ${played.games === 1 ? played.told[0].result : batchInWords(played)}`)]);
