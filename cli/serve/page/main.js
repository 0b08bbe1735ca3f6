import { listGames } from "./api.js";
import { attempt, byId, find, html } from "./dom.js";
import { startPlayView } from "./play-view.js";
import { startSimulateView } from "./simulate-view.js";

const kindTitles = new Map([["slot", "Slots"], ["craps", "Craps"], ["roulette", "Roulette"], ["script", "Others"]]);

function showView() {
  const current = location.hash === "#simulate" ? "simulate" : "play";
  for (const view of ["play", "simulate"]) {
    byId(`${view}-view`).hidden = view !== current;
    byId(`to-${view}`).removeAttribute("aria-current");
  }
  byId(`to-${current}`).setAttribute("aria-current", "page");
}

/**
 * @param {HTMLSelectElement} menu
 * @param {import("./api.js").GameSummary[]} games
 */
function fillGameMenu(menu, games) {
  for (const kind of new Set([...kindTitles.keys(), ...games.map((game) => game.kind)])) {
    const ofKind = games.filter((game) => game.kind === kind).sort((a, b) => a.name.localeCompare(b.name));
    const group = html("optgroup", "", ...ofKind.map((game) => new Option(game.title, game.name)));
    group.label = kindTitles.get(kind) || kind;
    menu.append(group);
  }
}

attempt(byId("page-error"), async () => {
  const games = await listGames();
  fillGameMenu(find("play-game", HTMLSelectElement), games);
  fillGameMenu(find("run-game", HTMLSelectElement), games);
  startPlayView();
  startSimulateView(games);
  addEventListener("hashchange", showView);
  showView();
});
