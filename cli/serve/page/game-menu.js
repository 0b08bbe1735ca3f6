import { describeGame } from "./api.js";
import { ownGame } from "./bench.js";
import { html } from "./dom.js";
import { onInputsChange } from "./stale.js";
import { Kept } from "./storage.js";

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
  /** @type {Kept<string>} */
  const chosen = new Kept(menu.id);
  const wanted = chosen.read() ?? (file ? ownKey : menu.value);
  if ([...menu.options].some(({ value }) => value === wanted)) {
    menu.value = wanted;
  }
  onInputsChange(() => chosen.write(menu.value));
}

/**
 * @param {string} key
 * @returns {Promise<import("./bench.js").OwnGame>}
 */
export async function gameFor(key) {
  const source = { game: key };
  return key === ownKey ? ownGame() : { source, game: await describeGame(source) };
}
