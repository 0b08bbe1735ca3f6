import { describeGame } from "./api.js";
import { ownGame } from "./bench.js";
import { html } from "./dom.js";
import { recall, remember } from "./storage.js";

/** A menu has this value for the game in the editor. */
export const ownKey = "";

const kindTitles = new Map([
  ["slot", "Slots"], ["craps", "Craps"], ["roulette", "Roulette"], ["blackjack", "Blackjack"],
  ["video-poker", "Video poker"], ["script", "Others"],
]);

/**
 * @param {HTMLSelectElement} menu
 * @param {import("./api.js").GameSummary[]} games
 * @param {import("./api.js").FollowedFile | null} file
 */
export function fillGameMenu(menu, games, file) {
  for (const kind of new Set([...kindTitles.keys(), ...games.map((game) => game.kind)])) {
    const ofKind = games.filter((game) => game.kind === kind).sort((a, b) => a.name.localeCompare(b.name));
    const group = html("optgroup", "", ...ofKind.map(({ title, summary, name }) =>
      new Option(summary ? `${title}: ${summary}` : title, name)));
    group.label = kindTitles.get(kind) || kind;
    menu.append(group);
  }
  const own = html("optgroup", "", new Option(file ? file.path : "Paste a game file…", ownKey));
  own.label = "Your game";
  menu.append(own);
  // A reload comes back to the editor.
  const key = `${menu.id} ${file?.absolute_path || ""}`;
  if (recall("sessionStorage", key) ?? file !== null) {
    menu.value = ownKey;
  }
  menu.addEventListener("change", () => remember("sessionStorage", key, menu.value === ownKey));
}

/**
 * @param {string} key
 * @returns {Promise<import("./bench.js").OwnGame>}
 */
export async function gameFor(key) {
  const source = { game: key };
  return key === ownKey ? ownGame() : { source, game: await describeGame(source) };
}
