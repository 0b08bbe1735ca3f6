import { addressOf, currentView } from "./address.js";
import { followedFile, listGames } from "./api.js";
import { startBench } from "./bench.js";
import { attempt, byId, find } from "./dom.js";
import { editorText, focusEditor } from "./editor.js";
import { fillGameMenu, ownKey } from "./game-menu.js";
import { startPlayView } from "./play-view.js";
import { startSimulateView } from "./simulate-view.js";

const menus = { play: find("play-game", HTMLSelectElement), simulate: find("run-game", HTMLSelectElement) };

function showView() {
  const current = currentView();
  for (const view of Object.keys(menus)) {
    byId(`${view}-view`).hidden = view !== current;
    byId(`to-${view}`).removeAttribute("aria-current");
    byId(`to-${view}`).setAttribute("href", addressOf(view));
  }
  byId(`to-${current}`).setAttribute("aria-current", "page");
  byId("bench").hidden = menus[current].value !== ownKey;
}

attempt(byId("page-error"), async () => {
  const [games, file] = await Promise.all([listGames(), followedFile()]);
  for (const menu of Object.values(menus)) {
    fillGameMenu(menu, games, file);
    menu.addEventListener("change", () => {
      showView();
      if (menu.value === ownKey && editorText() === "") {
        focusEditor();
      }
    });
  }
  addEventListener("hashchange", showView);
  showView();
  startBench(file);
  startPlayView(showView);
  startSimulateView(games);
});
