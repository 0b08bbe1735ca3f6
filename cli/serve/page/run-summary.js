// A run's title, verdict, figures and chart.

import { drawChart } from "./chart.js";
import { byId, fillList, find } from "./dom.js";
import { count, counted, percent, remarks } from "./format.js";

const status = byId("run-status");
const chart = byId("chart");

/** @type {import("./api.js").Started} */
let run;
/** @type {import("./api.js").Estimate[]} */
let estimates = [];

/** @param {number} rounds */
function showTitle(rounds) {
  const bet = run.bet && `, bet ${run.bet}`;
  byId("run-title").textContent = `${run.title}${bet}: ${counted(rounds, "round")}, seed ${run.seed}`;
}

/** @param {import("./api.js").Estimate[]} soFar */
export function showProgress(soFar) {
  estimates = soFar;
  const { rounds, rtp } = estimates[estimates.length - 1] || { rounds: 0, rtp: null };
  const { exact } = run;
  find("run-progress", HTMLProgressElement).value = rounds / run.rounds;
  byId("run-played").textContent = count(rounds);
  byId("run-observed").textContent = percent(rtp, 4);
  byId("run-exact").textContent = percent(exact.rtp, 4);
  const standardError = exact.std_dev === null || rounds === 0 ? null : exact.std_dev / Math.sqrt(rounds);
  byId("run-standard-error").textContent = percent(standardError, 4);
  byId("legend-exact").hidden = exact.rtp === null;
  byId("legend-band").hidden = exact.rtp === null || !exact.std_dev;
  const drawable = rounds > 0 && chart.clientWidth > 0;
  chart.replaceChildren(drawable ? drawChart(estimates, exact, run.rounds, chart.clientWidth) : "");
}

/** @param {import("./api.js").Started} started */
export function showStart(started) {
  run = started;
  showTitle(run.rounds);
  status.textContent = "Running…";
  delete status.dataset.verdict;
  fillList(byId("run-remarks"), remarks(run.warnings));
  byId("run-live").hidden = false;
  showProgress([]);
}

/** @param {import("./api.js").Finished} finished */
export function showVerdict({ complete, verdict, summary, rounds, failed_claims: failedClaims }) {
  showTitle(rounds);
  status.textContent = (complete ? "" : `Stopped early, of ${counted(run.rounds, "round")}. `) + summary;
  status.dataset.verdict = verdict;
  fillList(byId("run-remarks"), remarks(run.warnings, failedClaims));
}

export function showNoReport() {
  status.textContent = `There is no report of this run. To repeat it, run it again with the seed ${run.seed}.`;
  byId("run-live").hidden = estimates.length === 0;
}

export const startRunSummary = () => new ResizeObserver(() => run && showProgress(estimates)).observe(byId("run-form"));
