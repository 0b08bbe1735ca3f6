import { reportAddress, run, stopRun } from "./api.js";
import { drawChart } from "./chart.js";
import { attempt, byId, find, html } from "./dom.js";
import { count, counted, percent } from "./format.js";

const gameMenu = find("run-game", HTMLSelectElement);
const betField = find("run-bet", HTMLInputElement);
const runButton = find("run-button", HTMLButtonElement);
const stopButton = find("stop-button", HTMLButtonElement);
const runStatus = byId("run-status");
const chart = byId("chart");

/** @type {import("./api.js").Started} */
let current;
/** @type {import("./api.js").Estimate[]} */
let estimates = [];
/** @type {AbortController | undefined} The request, for as long as its run has not started. */
let solving;

/** @param {import("./api.js").GameSummary | undefined} game Undefined for a pasted one. */
function offerBets(game) {
  const bets = game ? game.bets : [];
  byId("run-text-field").hidden = game !== undefined;
  byId("run-bet-field").hidden = game !== undefined && bets.length === 0;
  byId("run-bets").replaceChildren(...bets.map((bet) => new Option(bet)));
  betField.placeholder = bets[0] || "the default";
  betField.value = "";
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
  const drawable = rounds > 0 && chart.clientWidth > 0;
  chart.replaceChildren(drawable ? drawChart(estimates, exact, current.rounds, chart.clientWidth) : "");
}

/** @param {import("./api.js").Started} started */
function showStart(started) {
  current = started;
  solving = undefined;
  estimates = [];
  const bet = started.bet && `, bet ${started.bet}`;
  byId("run-title").textContent = `${started.title}${bet}: ${counted(started.rounds, "round")}, seed ${started.seed}`;
  runStatus.textContent = "Running…";
  byId("run-live").hidden = false;
  if (document.activeElement === document.body || document.activeElement === runButton) {
    stopButton.focus();
  }
  showProgress();
}

/** @param {import("./api.js").Finished} finished */
function showReport({ complete, verdict, summary }) {
  runStatus.textContent = (complete ? "" : "Stopped early. ") + summary;
  runStatus.dataset.verdict = verdict;
  for (const format of ["html", "csv", "json"]) {
    find(`download-${format}`, HTMLAnchorElement).href = reportAddress(current.id, format);
  }
  const frame = html("iframe", "");
  frame.title = "Report";
  frame.sandbox.add("allow-same-origin");
  frame.src = reportAddress(current.id, "html");
  frame.addEventListener("load", () => {
    const page = frame.contentDocument;
    if (page) {
      const fit = () => frame.style.setProperty("height", `${page.documentElement.offsetHeight + 1}px`);
      new ResizeObserver(fit).observe(page.body);
    }
  });
  byId("report-holder").replaceChildren(frame);
  byId("run-report").hidden = false;
}

async function simulate() {
  const text = find("run-text", HTMLTextAreaElement).value;
  if (!gameMenu.value && !text.trim()) {
    throw new Error("Paste a game file into the box, or choose a built-in game.");
  }
  runButton.disabled = true;
  byId("run-live").hidden = byId("run-report").hidden = true;
  byId("run-title").textContent = "Watch a return converge";
  runStatus.textContent = "Working out the exact figures…";
  delete runStatus.dataset.verdict;
  solving = new AbortController();
  stopButton.disabled = false;
  try {
    for await (const message of run({
      ...(gameMenu.value ? { game: gameMenu.value } : { text }),
      bet: betField.value.trim(),
      rounds: find("run-rounds", HTMLInputElement).value.trim(),
      seed: find("run-seed", HTMLInputElement).value.trim(),
    }, solving)) {
      if (message.event === "started") {
        showStart(message);
      } else if (message.event === "progress") {
        estimates = message.convergence;
        showProgress();
      } else {
        showReport(message);
      }
    }
  } catch (error) {
    runStatus.textContent = "There is no report.";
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
  const onGame = () => offerBets(games.find((game) => game.name === gameMenu.value));
  gameMenu.append(new Option("Paste a game file…", ""));
  gameMenu.addEventListener("change", onGame);
  onGame();
  byId("run-form").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(byId("run-error"), simulate);
  });
  stopButton.addEventListener("click", () => attempt(byId("run-error"), async () => {
    if (solving) {
      solving.abort();
    } else {
      await stopRun(current.id);
    }
  }));
  new ResizeObserver(() => current && showProgress()).observe(byId("run-form"));
}
