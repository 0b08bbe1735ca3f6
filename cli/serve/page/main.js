import { addressOf, currentView } from "./address.js";
import { followedFile, listGames } from "./api.js";
import { showBet, startBench } from "./bench.js";
import { expectFile, onServerReturn } from "./connection.js";
import { byId, find, valuesOf } from "./dom.js";
import { editorText, focusEditor } from "./editor.js";
import { fillGameMenu, ownKey } from "./game-menu.js";
import { startPlayView } from "./play-view.js";
import { startSimulateView } from "./simulate-view.js";
import { errorsIn, onInputsChange } from "./stale.js";
import { keepFor } from "./storage.js";

const menus = { play: find("play-game", HTMLSelectElement), simulate: find("run-game", HTMLSelectElement) };
const betFields = { play: "play-bet", simulate: "run-bet" };

let hasStarted = false;

function showView() {
  const current = currentView();
  for (const view of Object.keys(menus)) {
    byId(`${view}-view`).hidden = view !== current;
    byId(`to-${view}`).removeAttribute("aria-current");
    byId(`to-${view}`).setAttribute("href", addressOf(view));
  }
  byId(`to-${current}`).setAttribute("aria-current", "page");
  byId("bench").hidden = menus[current].value !== ownKey;
  if (menus[current].value === ownKey) {
    showBet(valuesOf(betFields[current])[0]);
  }
}

onServerReturn(() => hasStarted || location.reload());
errorsIn("page-error")(async () => {
  const [games, file] = await Promise.all([listGames(), followedFile()]);
  hasStarted = true;
  keepFor(file?.absolute_path || "");
  expectFile(file);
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
  onInputsChange(showView);
  showView();
  startBench(file);
  startPlayView();
  startSimulateView(games);
});
