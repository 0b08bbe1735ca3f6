import { followSeed } from "./address.js";
import { run, stopRun } from "./api.js";
import { goToFault, onOwnGameChange, ownGame, showBet } from "./bench.js";
import { drawChart } from "./chart.js";
import { attempt, byId, fillList, find, onClick } from "./dom.js";
import { count, counted, percent, remarks } from "./format.js";
import { ownKey } from "./game-menu.js";
import { watchRound } from "./play-view.js";
import { showRunReport, startRunReport } from "./run-report.js";

const gameMenu = find("run-game", HTMLSelectElement);
const betField = find("run-bet", HTMLInputElement);
const seedField = find("run-seed", HTMLInputElement);
const runButton = find("run-button", HTMLButtonElement);
const stopButton = find("stop-button", HTMLButtonElement);
const runStatus = byId("run-status");
const chart = byId("chart");

/** @type {import("./api.js").Started & {key: string, digest: string}} */
let current;
let largestWinRound = 0;
/** @type {import("./api.js").Estimate[]} */
let estimates = [];
/** @type {AbortController | undefined} The request, for as long as its run has not started. */
let solving;

/** @param {string[]} bets */
function offerBets(bets) {
  byId("run-bet-field").hidden = bets.length === 0;
  byId("run-bets").replaceChildren(...bets.map((bet) => new Option(bet)));
  betField.placeholder = bets[0] || "";
}

async function offerOwnBets() {
  const own = await ownGame().catch(() => undefined);
  if (gameMenu.value === ownKey) {
    offerBets(own ? own.game.bets : []);
  }
}

/** @param {number} rounds */
function showTitle(rounds) {
  const bet = current.bet && `, bet ${current.bet}`;
  byId("run-title").textContent = `${current.title}${bet}: ${counted(rounds, "round")}, seed ${current.seed}`;
}

function showProgress() {
  const { rounds, rtp } = estimates[estimates.length - 1] || { rounds: 0, rtp: null };
  const { exact } = current;
  find("run-progress", HTMLProgressElement).value = rounds / current.rounds;
  byId("run-played").textContent = count(rounds);
  byId("run-observed").textContent = percent(rtp, 4);
  byId("run-exact").textContent = percent(exact.rtp, 4);
  const standardError = exact.std_dev === null || rounds === 0 ? null : exact.std_dev / Math.sqrt(rounds);
  byId("run-standard-error").textContent = percent(standardError, 4);
  byId("legend-exact").hidden = exact.rtp === null;
  byId("legend-band").hidden = exact.rtp === null || !exact.std_dev;
  const drawable = rounds > 0 && chart.clientWidth > 0;
  chart.replaceChildren(drawable ? drawChart(estimates, exact, current.rounds, chart.clientWidth) : "");
}

/** @param {typeof current} started */
function showStart(started) {
  current = started;
  solving = undefined;
  estimates = [];
  showTitle(started.rounds);
  showRunReport(null);
  runStatus.textContent = "Running…";
  fillList(byId("run-remarks"), remarks(started.warnings));
  byId("run-live").hidden = false;
  if (document.activeElement === document.body || document.activeElement === runButton) {
    stopButton.focus();
  }
  showProgress();
}

/** @param {import("./api.js").Finished} finished */
function showEnd({ complete, verdict, summary, rounds, largest_win_round: round, failed_claims: failedClaims }) {
  showTitle(rounds);
  runStatus.textContent = (complete ? "" : `Stopped early, of ${counted(current.rounds, "round")}. `) + summary;
  runStatus.dataset.verdict = verdict;
  fillList(byId("run-remarks"), remarks(current.warnings, failedClaims));
  largestWinRound = round;
  byId("watch-largest-button").hidden = round === 0;
  showRunReport(current.id);
}

/** @param {AbortController} request */
async function followRun(request) {
  const key = gameMenu.value;
  const own = key !== ownKey ? undefined : await ownGame().catch((error) => {
    goToFault();
    throw error;
  });
  for await (const message of run({
    ...(own ? own.source : { game: key }),
    bet: byId("run-bet-field").hidden ? "" : betField.value.trim(),
    rounds: find("run-rounds", HTMLInputElement).value.trim(),
    seed: seedField.value.trim(),
  }, request)) {
    if (message.event === "started") {
      showStart({ ...message, key, digest: own ? own.game.digest : "" });
    } else if (message.event === "progress") {
      estimates = message.convergence;
      showProgress();
    } else {
      showEnd(message);
    }
  }
}

async function simulate() {
  // The last run stays until this one has started, so that a refusal costs nothing.
  const earlier = { text: runStatus.textContent, verdict: runStatus.dataset.verdict };
  runButton.disabled = true;
  stopButton.disabled = false;
  runStatus.textContent = "Working out the exact figures…";
  delete runStatus.dataset.verdict;
  solving = new AbortController();
  try {
    await followRun(solving);
  } catch (error) {
    runStatus.textContent = solving ? earlier.text : "There is no report.";
    Object.assign(runStatus.dataset, solving && earlier.verdict ? { verdict: earlier.verdict } : {});
    if (!solving?.signal.aborted) {
      throw error;
    }
  } finally {
    runButton.disabled = false;
    if (document.activeElement === document.body || document.activeElement === stopButton) {
      runButton.focus({ preventScroll: true });
    }
    stopButton.disabled = true;
  }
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
  betField.addEventListener("change", () => gameMenu.value === ownKey && showBet(betField.value.trim()));
  takeGame();
  followSeed((seed) => {
    seedField.value = seed;
  });
  byId("run-form").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(byId("run-error"), simulate);
  });
  onClick("stop-button", () => attempt(byId("run-error"), async () => {
    if (solving) {
      solving.abort();
    } else {
      await stopRun(current.id);
    }
  }));
  onClick("watch-largest-button", () => watchRound(current, largestWinRound));
  startRunReport();
  new ResizeObserver(() => current && showProgress()).observe(byId("run-form"));
}
