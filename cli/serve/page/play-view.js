import { describeGame, exactFigures, play } from "./api.js";
import { diceStage } from "./dice.js";
import { attempt, byId, find, html } from "./dom.js";
import { clearLog, logBatch, logRounds, maxLogged } from "./log.js";
import { reelsStage } from "./reels.js";
import { rouletteStage } from "./roulette.js";
import { clearScores, scoreFor, showFigures, showTotals } from "./scores.js";
import { scriptStage } from "./script.js";

/**
 * What draws one kind of game.
 * @typedef {object} Stage
 * @property {Element} element
 * @property {(steps: import("./api.js").Step[], milliseconds: number) => Promise<void>} show
 *   Moves to the last of a round's steps so far.
 * @property {(bet: string) => void} markBet
 * @typedef {(game: import("./api.js").Game, chooseBet: (bet: string) => void) => Stage} StageMaker
 */

/** @type {Record<string, StageMaker>} */
const stageMakers = { slot: reelsStage, craps: diceStage, roulette: rouletteStage, script: scriptStage };
const longestRoundMs = 6000;
const stepMs = 1100;
const maxEventsInCaption = 3;

const gameMenu = find("play-game", HTMLSelectElement);
const betMenu = find("play-bet", HTMLSelectElement);
const narration = find("play-narrate", HTMLInputElement);
const result = byId("result");

/** @type {{name: string, game: import("./api.js").Game, stage: Stage}} */
let table;
let queue = Promise.resolve();
let waiting = 0;
let solving = Promise.resolve();

/**
 * Does the user's actions in order, so that no click is lost. One that waits hurries the one before it.
 * @param {() => Promise<void>} action
 */
function enqueue(action) {
  const view = byId("play-view");
  waiting += 1;
  view.setAttribute("aria-busy", "true");
  document.getAnimations().forEach((animation) => animation.finish());
  queue = queue.then(async () => {
    await attempt(byId("play-error"), action);
    waiting -= 1;
    view.setAttribute("aria-busy", String(waiting > 0));
  });
}

const currentScore = () => scoreFor(table.name, table.game.title, betMenu.value);

/**
 * @param {string} text
 * @param {boolean} won
 */
function announce(text, won = false) {
  result.textContent = text;
  result.classList.toggle("won", won);
}

/** @param {string} rules Its first line is the title, and its indented lines are rows of a table. */
function setRules(rules) {
  const [title, ...lines] = rules.trimEnd().split("\n");
  byId("rules-title").textContent = title;
  byId("rules-text").replaceChildren(...lines.map((line) => {
    const columns = line.trim().split(/ {2,}/).map((column) => html("span", "", column));
    return line.startsWith(" ") ? html("div", "", ...columns) : html("p", "", line);
  }));
}

/** A video slot takes a while to solve, so play does not wait for this. */
async function fillInExactFigures() {
  const score = currentScore();
  score.exact = score.exact || (await exactFigures(score.game, score.bet));
  showFigures(currentScore());
}

async function takeBet() {
  const score = currentScore();
  table.stage.markBet(score.bet);
  byId("caption").textContent = "";
  announce(score.bet ? `Your bet is on ${score.bet}. Press Play.` : "Press Play to spin.");
  showFigures(score);
  solving = solving.then(() => attempt(byId("page-error"), fillInExactFigures));
}

async function takeGame() {
  const name = gameMenu.value;
  const game = await describeGame(name);
  const stage = stageMakers[game.kind](game, (bet) => enqueue(() => {
    betMenu.value = bet;
    return takeBet();
  }));
  table = { name, game, stage };
  betMenu.replaceChildren(...game.bets.map((bet) => new Option(bet)));
  byId("play-bet-field").hidden = game.bets.length === 0;
  byId("stage").replaceChildren(stage.element);
  setRules(game.rules);
  await takeBet();
}

/** @param {import("./api.js").Step} step A long list of events is left to the log. */
function captionOf({ title, chance, faces, events }) {
  const heading = [title, chance || faces[0]?.[0].name].filter(Boolean).join(", ");
  return [heading, ...(events.length > maxEventsInCaption ? [] : events)].join(" · ");
}

/**
 * @param {import("./api.js").RoundTrace} trace
 * @param {boolean} everyStep Whether to animate each throw, or only the last.
 */
async function animate({ scenes: steps, result: words, hit }, everyStep) {
  const pace = Math.min(stepMs, everyStep ? longestRoundMs / steps.length : stepMs);
  const milliseconds = () => (waiting > 1 || document.hidden ? 0 : pace);
  announce("");
  byId("caption").textContent = "";
  for (let shown = everyStep ? 1 : steps.length; shown <= steps.length; shown += 1) {
    await table.stage.show(steps.slice(0, shown), 0.6 * milliseconds());
    byId("caption").textContent = captionOf(steps[shown - 1]);
    if (shown < steps.length) {
      await new Promise((resolve) => setTimeout(resolve, 0.4 * milliseconds()));
    }
  }
  announce(words, hit);
}

async function playBatch() {
  const score = currentScore();
  const narrated = narration.checked;
  const played = await play({
    game: score.game,
    bet: score.bet,
    games: find("play-games", HTMLInputElement).value.trim(),
    seed: score.seed,
    round: score.total.games + 1,
    tell: narrated ? maxLogged : 1,
  });
  await animate(played.told[played.told.length - 1], narrated && played.games === 1);
  score.add(played);
  showFigures(score);
  if (narrated) {
    logRounds(score.label, played);
  }
  if (!narrated || played.games > 1) {
    logBatch(score.label, played);
  }
}

export function startPlayView() {
  const rulesDialog = find("rules-dialog", HTMLDialogElement);
  const exitDialog = find("exit-dialog", HTMLDialogElement);
  /** @type {(id: string, handle: () => void) => void} */
  const onClick = (id, handle) => byId(id).addEventListener("click", handle);

  gameMenu.addEventListener("change", () => enqueue(takeGame));
  betMenu.addEventListener("change", () => enqueue(takeBet));
  byId("play-form").addEventListener("submit", (event) => {
    event.preventDefault();
    enqueue(playBatch);
  });
  onClick("rules-button", () => enqueue(async () => rulesDialog.showModal()));
  onClick("rules-close", () => rulesDialog.close());
  onClick("exit-button", () => enqueue(async () => {
    showTotals();
    exitDialog.showModal();
  }));
  onClick("exit-close", () => exitDialog.close());
  onClick("exit-restart", () => {
    exitDialog.close();
    clearScores();
    clearLog();
    enqueue(takeGame);
  });
  enqueue(takeGame);
}
