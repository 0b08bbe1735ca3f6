import { byId, html } from "./dom.js";
import { count, counted, percent } from "./format.js";

export const mostLogged = 1000;

const log = byId("log");

export const clearLog = () => log.replaceChildren();

/** @param {HTMLElement[]} entries */
function append(entries) {
  log.append(...entries);
  [...log.children].slice(0, -2 * mostLogged).forEach((entry) => entry.remove());
  log.scrollTop = log.scrollHeight;
}

/** @param {import("./api.js").Scene} scene */
function sceneText({ title, chance, faces, events }) {
  const rows = faces.map((row) => `[ ${row.map((face) => face.name).join(" | ")} ]`);
  const heading = chance ? `${title}, ${chance}:` : `${title}:`;
  const parts = rows.length === 1 ? [`${heading} ${rows[0]}`, ...events] : [heading, ...rows, ...events];
  return parts.join(parts.length > 2 ? "\n    " : "  ");
}

/**
 * @param {string} label
 * @param {import("./api.js").Played} played
 */
export function logStories(label, { games, told }) {
  const untold = games - told.length;
  append([
    ...(untold > 0 ? [html("div", "batch", `The first ${counted(untold, "game")} of this batch went untold.`)] : []),
    ...told.map((story) =>
      html("div", story.hit ? "story won" : "story",
        html("strong", "", `${label}, game ${count(story.round)}`),
        html("p", "", story.scenes.map(sceneText).join("\n")),
        story.result)),
  ]);
}

/**
 * @param {string} label
 * @param {import("./api.js").Totals} totals
 */
export function logBatch(label, { games, wins }) {
  const text = `${label}: ${counted(wins, "win")} in ${counted(games, "game")}, ${percent(wins / games)}.`;
  append([html("div", "batch", text)]);
}
