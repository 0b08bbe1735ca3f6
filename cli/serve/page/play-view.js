import { beginRound, enqueue, enqueueRound, isAwaited } from "./actions.js";
import { addressOf, followSeed } from "./address.js";
import { exactFigures, play } from "./api.js";
import { goToFault, onOwnGameChange } from "./bench.js";
import { captionOf } from "./captions.js";
import { playAsking } from "./choices.js";
import { onServerReturn } from "./connection.js";
import { byId, find, html, offer, onClick } from "./dom.js";
import { count, counted } from "./format.js";
import { gameFor, ownKey } from "./game-menu.js";
import { batchInWords, clearLog, logBatch, logRounds, maxLogged } from "./log.js";
import { actOut, hasFeature, holdsPlay, setPaused, startPlayback } from "./playback.js";
import { showRules } from "./rules.js";
import { clearScores, scoreFor, showFigures, showTotals } from "./scores.js";
import { stageFor } from "./stages.js";
import { errorsIn, inputsChanged } from "./stale.js";
import { Kept } from "./storage.js";

/** @typedef {import("./bench.js").OwnGame & {key: string, stage: import("./stages.js").Stage}} Table */

const maxGamesToFeature = 100000;
const dealMs = 660;

const gameMenu = find("play-game", HTMLSelectElement);
const betMenu = find("play-bet", HTMLSelectElement);
const narration = find("play-narrate", HTMLInputElement);
const result = byId("result");
const attempt = errorsIn("play-error");
/** @type {Kept<{key: string, bet: string}>} */
const keptBet = new Kept("play-bet");

/** @type {Table | undefined} It is undefined while the user's own game is refused. */
let table;
/** @type {import("./api.js").RoundTrace | undefined} */
let lastRound;
let addressSeed = "";
let isTakingOwnGame = false;
let solving = new AbortController();
/** The user's last choice, which outlasts edits that spoil the game or the bet. */
let wanted = { key: ownKey, bet: "" };

const currentScore = () => table && scoreFor(table.game, betMenu.value);

/**
 * @param {string} text
 * @param {boolean} won
 */
function announce(text, won = false) {
  result.textContent = text;
  result.classList.toggle("won", won);
}

function showScore() {
  const score = currentScore();
  showFigures(score);
  byId("next-feature-button").hidden = !table?.game.has_features;
  offer("largest-win-button", Boolean(score?.largest.round));
  offer("again-button", lastRound !== undefined);
}

/** A video slot takes a while to solve, so play does not wait for this. */
function fillInExactFigures() {
  const score = currentScore();
  solving.abort();
  solving = new AbortController();
  const { signal } = solving;
  attempt(async () => {
    if (table && score && !score.exact) {
      score.exact = await exactFigures(table.source, score.bet, signal)
        .catch((error) => (signal.aborted ? null : Promise.reject(error)));
      showScore();
    }
  });
}

async function takeBet() {
  const bet = betMenu.value;
  lastRound = undefined;
  table?.stage.markBet(bet);
  byId("caption").textContent = "";
  announce(table ? `${bet ? `Your bet is on ${bet}. ` : ""}Press Play${bet ? "" : " to spin"}.` : "");
  showScore();
  fillInExactFigures();
  inputsChanged();
}

/** @param {string} bet */
function chooseBet(bet) {
  wanted = { key: gameMenu.value, bet };
  keptBet.write(wanted);
  betMenu.value = bet;
  return takeBet();
}

/** @param {string} bet */
const askForBet = (bet) => enqueue(() => chooseBet(bet));

/** @type {(key: string, next: Table | undefined) => Promise<void>} */
function setTable(key, next) {
  // The menu keeps its bets while the user's own game has a typo.
  if (next || (table && table.key !== key)) {
    const chosen = key === wanted.key && wanted.bet;
    betMenu.replaceChildren(...(next?.game.bets || []).map((bet) => new Option(bet, bet, false, bet === chosen)));
  }
  table = next;
  byId("play-bet-field").hidden = betMenu.length === 0;
  byId("stage").replaceChildren(next?.stage.element || html("p", "", "Your game will stand here once it is sound."));
  return takeBet();
}

async function takeGame() {
  const key = gameMenu.value;
  const chosen = await gameFor(key).catch((error) => {
    // The editor says what is wrong with the user's own game.
    if (key === ownKey) {
      return undefined;
    }
    gameMenu.value = table ? table.key : ownKey;
    inputsChanged();
    throw error;
  });
  await setTable(key, chosen && { ...chosen, key, stage: stageFor(chosen.game, askForBet) });
}

const isOwnGameNew = async () => (await gameFor(ownKey).catch(() => undefined))?.game !== table?.game;

/** The table for the game as it is now, which may have been edited a moment ago. */
async function readyTable() {
  if (gameMenu.value === ownKey) {
    isTakingOwnGame = true;
    try {
      if (await isOwnGameNew()) {
        await takeGame();
      }
      await gameFor(ownKey);
    } catch (error) {
      goToFault();
      throw error;
    } finally {
      isTakingOwnGame = false;
    }
  }
  if (!table) {
    throw new Error("Choose a game first.");
  }
  return table;
}

/**
 * @param {Table} at
 * @param {import("./api.js").RoundTrace} trace
 * @param {boolean} everyStep
 */
async function showRound({ stage }, trace, everyStep) {
  const isHurried = beginRound(everyStep && hasFeature(trace));
  lastRound = trace;
  announce("");
  await actOut(stage, trace, isHurried ? "at once" : everyStep ? "steps" : "outcome");
  announce(trace.result, trace.hit);
  if (hasFeature(trace)) {
    result.scrollIntoView({ block: "nearest" });
  }
}

/** @param {boolean} toFeature */
async function playBatch(toFeature) {
  const at = await readyTable();
  const score = scoreFor(at.game, betMenu.value);
  const narrated = narration.checked || toFeature;
  const fields = {
    ...at.source,
    bet: score.bet,
    seed: score.run.seed,
    round: score.run.games + 1,
    ...(toFeature ? { games: maxGamesToFeature, until: "feature" } : {
      games: find("play-games", HTMLInputElement).value.trim(),
      tell: narrated ? maxLogged : 1,
    }),
  };
  // After a choice, a round goes on from the step at which it waited.
  let waitedAt = 0;
  const restOf = (/** @type {import("./api.js").RoundTrace} */ trace) =>
    ({ ...trace, scenes: trace.scenes.slice(waitedAt) });
  const played = fields.games === "1" ? await playAsking(fields, score.choices, async (trace) => {
    announce("");
    await at.stage.show(trace.scenes, waitedAt > 0 ? 0 : dealMs);
    waitedAt = trace.scenes.length - 1;
    byId("caption").textContent = captionOf(at.stage, trace.scenes[waitedAt]);
    announce("Your choice.");
    return !isAwaited();
  }) : await play({ ...fields, choices: score.choices.join(";") });
  const last = played.told[played.told.length - 1];
  const isOneRound = played.games === 1 || (toFeature && hasFeature(last));
  score.add(played);
  await showRound(at, restOf(last), narrated && isOneRound);
  lastRound = last;
  if (!isOneRound) {
    announce(toFeature ? `No feature came in ${counted(played.games, "game")}.` : batchInWords(played));
    byId("caption").prepend(`The last game: ${last.result} `);
    result.scrollIntoView({ block: "nearest" });
  }
  showScore();
  if (narrated) {
    logRounds(score.label, played);
  }
  if (!narrated || played.games > 1) {
    logBatch(score.label, played);
  }
}

/** @type {(seed: string, round: number, choices?: string[]) => Promise<void>} It adds nothing to the figures. */
async function replay(seed, round, choices = []) {
  const at = await readyTable();
  const { told: [trace] } = await play({ ...at.source, bet: betMenu.value, seed, round, choices: choices.join(";") });
  await showRound(at, trace, true);
  result.prepend(`Game ${count(round)} of seed ${seed}: `);
  showScore();
}

/**
 * Opens this view on one round of a run.
 * @param {{key: string, digest: string, bet: string, seed: string}} run
 * @param {number} round
 */
export function watchRound({ key, digest, bet, seed }, round) {
  enqueue(async () => {
    gameMenu.value = key;
    location.hash = addressOf("play");
    await takeGame();
    if (key === ownKey && table?.game.digest !== digest) {
      throw new Error("Your game has changed since that run. Run it again first.");
    }
    await chooseBet(bet);
    scrollTo(0, 0);
    await replay(seed, round);
  });
}

function startAfresh() {
  enqueue(() => {
    clearScores(addressSeed);
    clearLog();
    return takeGame();
  });
}

function startButtons() {
  const exitDialog = find("exit-dialog", HTMLDialogElement);
  byId("play-form").addEventListener("submit", (event) => {
    event.preventDefault();
    enqueueRound(() => playBatch(false));
  });
  onClick("next-feature-button", () => enqueueRound(() => playBatch(true)));
  onClick("largest-win-button", () => enqueueRound(async () => {
    const score = currentScore();
    await (score?.largest.round && replay(score.run.seed, score.largest.round, score.choices));
  }));
  onClick("again-button", () => enqueueRound(async () => table && lastRound && showRound(table, lastRound, true)));
  onClick("rules-button", () => {
    if (holdsPlay && table) {
      setPaused(true);
      showRules(table.game);
    } else {
      enqueue(async () => showRules((await readyTable()).game));
    }
  });
  onClick("rules-close", () => find("rules-dialog", HTMLDialogElement).close());
  onClick("exit-button", () => enqueue(async () => {
    showTotals();
    exitDialog.showModal();
  }));
  onClick("exit-close", () => exitDialog.close());
  onClick("exit-restart", () => {
    exitDialog.close();
    startAfresh();
  });
}

export function startPlayView() {
  wanted = keptBet.read() || wanted;
  gameMenu.addEventListener("change", () => enqueue(takeGame));
  betMenu.addEventListener("change", () => askForBet(betMenu.value));
  onServerReturn(fillInExactFigures);
  onOwnGameChange(async () => {
    if ((await isOwnGameNew()) && gameMenu.value === ownKey && !isTakingOwnGame) {
      enqueue(takeGame);
    }
  });
  startPlayback();
  startButtons();
  followSeed((seed) => {
    addressSeed = seed;
    startAfresh();
  });
}
