// The Simulate view: its form, and the run that it starts. Both outlast a reload.

import { followSeed } from "./address.js";
import { endOfRun, Refusal, run, stopRun } from "./api.js";
import { goToFault, onOwnGameChange, ownGame, ownVersion } from "./bench.js";
import { byId, delay, field, find, onClick, valuesOf } from "./dom.js";
import { ownKey } from "./game-menu.js";
import { watchRound } from "./play-view.js";
import { showRunReport, startRunReport } from "./run-report.js";
import { showNoReport, showProgress, showStart, showVerdict, startRunSummary } from "./run-summary.js";
import { dim, errorsIn, inputsChanged, onInputsChange, watchResult } from "./stale.js";
import { Kept } from "./storage.js";

/** @typedef {import("./api.js").Started & {key: string, digest: string, inputs: string[]}} Run */

const textFields = ["run-bet", "run-rounds", "run-seed"];
const retryMs = 200;

const gameMenu = find("run-game", HTMLSelectElement);
const betField = find("run-bet", HTMLInputElement);
const runButton = find("run-button", HTMLButtonElement);
const stopButton = find("stop-button", HTMLButtonElement);

/** @type {Kept<Run>} */
const keptRun = new Kept("run");
/** @type {Kept<{values: string[], addressSeed: string}>} */
const keptForm = new Kept("run-form");

/** @type {Run | undefined} */
let current;
let largestWinRound = 0;
/** @type {AbortController | undefined} The request, for as long as its run has not started. */
let solving;

const inputs = () => [gameMenu.value === ownKey ? ownVersion() : gameMenu.value, ...valuesOf(...textFields)];
const attempt = errorsIn("run-error", inputs);
const runIsFor = watchResult(inputs, (isStale) => {
  dim("run-summary", "run-report")(isStale);
  byId("run-stale").hidden = !isStale;
});

/** @param {string[]} bets */
function offerBets(bets) {
  byId("run-bet-field").hidden = bets.length === 0;
  byId("run-bets").replaceChildren(...bets.map((bet) => new Option(bet)));
  betField.placeholder = bets[0] || "";
}

/** A game that is refused leaves the bets as they were. */
async function offerOwnBets() {
  const own = await ownGame().catch(() => undefined);
  if (own && gameMenu.value === ownKey) {
    offerBets(own.game.bets);
  }
}

/** @param {AbortController | undefined} request */
function setSolving(request) {
  solving = request;
  byId("run-solving").hidden = request === undefined;
}

/** @param {Run} started */
function takeRun(started) {
  current = started;
  keptRun.write(started);
  showStart(started);
  showRunReport(null);
  runIsFor(started.inputs);
}

/** @type {(id: string, finished: import("./api.js").Finished) => void} */
function showEnd(id, finished) {
  showVerdict(finished);
  largestWinRound = finished.largest_win_round;
  byId("watch-largest-button").hidden = largestWinRound === 0;
  showRunReport(id);
}

/** @param {Run} left A run whose page was left. If it was under way, the server stops it and files its report. */
async function recover(left) {
  const end = await endOfRun(left.id).catch((error) => (error instanceof Refusal ? error.status : 0));
  if (current !== left) {
    return;
  }
  if (end === 409) {
    await delay(retryMs);
    await recover(left);
  } else if (typeof end === "number") {
    showNoReport();
  } else {
    showProgress(end.convergence);
    showEnd(left.id, end);
  }
}

/** @type {(request: AbortController, used: string[]) => Promise<void>} */
async function followRun(request, used) {
  const key = gameMenu.value;
  const [bet, rounds, seed] = valuesOf(...textFields);
  const own = key !== ownKey ? undefined : await ownGame().catch((error) => {
    goToFault();
    throw error;
  });
  const fields = { ...(own ? own.source : { game: key }), bet: own?.game.bets.length === 0 ? "" : bet, rounds, seed };
  /** @type {Run | undefined} It is undefined before the start and after the end. */
  let underWay;
  try {
    for await (const message of run(fields, request)) {
      if (message.event === "started") {
        underWay = { ...message, key, digest: own ? own.game.digest : "", inputs: used };
        setSolving(undefined);
        takeRun(underWay);
        passFocus(runButton, stopButton);
      } else if (message.event === "progress") {
        showProgress(message.convergence);
      } else if (underWay) {
        showEnd(underWay.id, message);
        underWay = undefined;
      }
    }
  } finally {
    if (underWay) {
      recover(underWay);
    }
  }
}

/** @type {(from: HTMLElement, to: HTMLElement) => void} A button that is disabled would leave the focus nowhere. */
function passFocus(from, to) {
  if (document.activeElement === document.body || document.activeElement === from) {
    to.focus({ preventScroll: true });
  }
}

/** The last run stays until this one has started, so that a refusal costs nothing. */
async function simulate() {
  const request = new AbortController();
  const used = inputs();
  runButton.disabled = true;
  stopButton.disabled = false;
  setSolving(request);
  try {
    await followRun(request, used);
  } catch (error) {
    // Solving can take long enough for the user to mend the fault before its error comes.
    if (!request.signal.aborted && inputs().every((input, place) => input === used[place])) {
      throw error;
    }
  } finally {
    setSolving(undefined);
    runButton.disabled = false;
    passFocus(stopButton, runButton);
    stopButton.disabled = true;
  }
}

/** A new seed in the address counts for more than the one that was typed. */
function keepForm() {
  const kept = keptForm.read();
  let addressSeed = kept?.addressSeed;
  kept?.values.forEach((value, place) => {
    field(textFields[place]).value = value;
  });
  onInputsChange(() => keptForm.write({ values: valuesOf(...textFields), addressSeed: addressSeed || "" }));
  followSeed((seed) => {
    if (seed !== addressSeed) {
      addressSeed = seed;
      field("run-seed").value = seed;
      inputsChanged();
    }
  });
}

/** @param {import("./api.js").GameSummary[]} games */
export function startSimulateView(games) {
  function takeGame() {
    betField.value = "";
    offerBets(games.find((game) => game.name === gameMenu.value)?.bets || []);
    offerOwnBets();
  }
  gameMenu.addEventListener("change", takeGame);
  onOwnGameChange(offerOwnBets);
  takeGame();
  keepForm();
  byId("run-form").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(simulate);
  });
  onClick("stop-button", () => attempt(async () => (solving ? solving.abort() : current && stopRun(current.id))));
  onClick("watch-largest-button", () => current && watchRound(current, largestWinRound));
  startRunSummary();
  startRunReport();
  const left = keptRun.read();
  if (left) {
    takeRun(left);
    recover(left);
  }
}
