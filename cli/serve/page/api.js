// The server's routes, which docs/routes.md describes.

import { serverGone } from "./connection.js";
import { delay } from "./dom.js";

/**
 * @typedef {{name: string, title: string, kind: string, bets: string[], summary?: string}} GameSummary
 * @typedef {{game: string} | {script: string} | (({text: string} | {file: 1}) & {version: string})} Source
 * @typedef {{name: string, wins: boolean, value?: string, held?: boolean, revealed?: boolean, top?: boolean,
 *   changed?: boolean, cash?: string, cell_multiplier?: number, times?: number}} Face
 * @typedef {{label: string, count: number, levels: number[], level: number}} Meter
 * @typedef {{text: string, cells: number[][], line: number[], expands: boolean}} Win
 * @typedef {{label: string, cards: Face[], value: string}} Hand
 * @typedef {{options: string[], advised: number, values: number[], holds_cards: boolean}} Choice
 * @typedef {{title: string, chance: string, faces: Face[][], events: string[], kind: string, wins: Win[],
 *   multiplier: number, prizes: Face[], meters: Meter[], feature: string, award: string, feature_total: string,
 *   round_total: string, feature_depth: number, other_bet_events: string[], point: number, hands: Hand[]}} Step
 * @typedef {{round: number, scenes: Step[], pay: number, raised: number, hit: boolean, result: string,
 *   choice: Choice | null}} RoundTrace
 * @typedef {{name: string, colour: string}} Bin
 * @typedef {{bet: string, bins: string[], odds: number | null}} Spot
 * @typedef {{title: string, kind: string, bets: string[], rules: string, sample: Step, wheel?: Bin[],
 *   layout?: Spot[], lines?: number[][], has_features?: boolean, argument: string, digest: string,
 *   warnings: string[], text?: string}} Game
 * @typedef {{path: string, absolute_path: string, encodings: string[], text: string, version: string}} FollowedFile
 * @typedef {{name: string, detail: string}} FailedClaim
 * @typedef {{name: string, label: string, style: string, exact: number | null}} Figure
 * @typedef {{id: string, figures: Figure[], warnings: string[], failed_claims: FailedClaim[]}} Sheet
 * @typedef {{rtp: number | null, hit_frequency: number | null, std_dev: number | null}} Exact
 * @typedef {{games: number, wins: number, returned: number, raised: number}} Totals
 * @typedef {Totals & {seed: string, told: RoundTrace[], stake: number, largest_win: number,
 *   largest_win_round: number}} Played
 * @typedef {{rounds: number, rtp: number}} Estimate
 * @typedef {{event: "started", id: string, title: string, bet: string, rounds: number, seed: string,
 *   exact: Exact, warnings: string[]}} Started
 * @typedef {{event: "progress", convergence: Estimate[]}} Progress
 * @typedef {{event: "finished", complete: boolean, verdict: string, summary: string, rounds: number,
 *   largest_win_round: number, failed_claims: FailedClaim[]}} Finished
 * @typedef {Record<string, string | number>} Fields
 */

const base = "/api/1/";
const busyMs = 250;

/** The server's reason for turning a request down. */
export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {number} status
   */
  constructor(reason, status) {
    super(reason);
    this.status = status;
  }
}

/**
 * @param {string} route
 * @param {Fields} [fields] What to post. Empty ones are left to their defaults.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
async function request(route, fields, signal) {
  const options = fields && {
    signal,
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(fields, (_key, value) => (value === "" ? undefined : value)),
  };
  const response = await fetch(base + route, options)
    .catch((error) => Promise.reject(signal?.aborted ? error : serverGone()));
  if (response.status === 503) {
    throw serverGone();
  }
  // Other tabs can keep the server busy, which is no fault of this one's game. Only runs are too long to wait for.
  if (response.status === 429 && route !== "runs") {
    await delay(busyMs);
    return request(route, fields, signal);
  }
  if (!response.ok) {
    throw new Refusal((await response.json()).error, response.status);
  }
  return response;
}

/** @returns {Promise<GameSummary[]>} */
export const listGames = async () => (await (await request("games")).json()).games;

/** @type {(source: Source, signal?: AbortSignal) => Promise<Game>} */
export const describeGame = async (source, signal) => (await request("games", source, signal)).json();

/** @returns {Promise<FollowedFile | null>} */
export const followedFile = async () => (await (await request("file")).json()).file;

/** @type {(source: Source, bet: string, signal: AbortSignal) => Promise<Sheet>} */
export const exactSheet = async (source, bet, signal) => (await request("sheets", { ...source, bet }, signal)).json();

/** @type {(fields: Fields) => Promise<Played>} */
export const play = async (fields) => (await request("play", fields)).json();

/** @type {(source: Source, bet: string, signal: AbortSignal) => Promise<Exact>} */
export const exactFigures = async (source, bet, signal) => (await request("exact", { ...source, bet }, signal)).json();

/** @param {string} id */
export const stopRun = (id) => request(`runs/${id}/stop`, {});

/** @type {(id: string) => Promise<Finished & {convergence: Estimate[]}>} It is refused with 409 until the run ends. */
export async function endOfRun(id) {
  const finished = await (await request(`runs/${id}`)).json();
  const { convergence } = await (await request(`runs/${id}/report.json`)).json();
  return { ...finished, convergence };
}

/** @type {(report: string, format: string) => string} A report is "runs/ID" or "sheets/ID". */
export const reportAddress = (report, format) => `${base}${report}/report.${format}`;

/** @type {(report: string, format: string) => Promise<Blob>} */
export const fetchReport = async (report, format) => (await request(`${report}/report.${format}`)).blob();

/**
 * Starts a run and yields its messages. The run lasts only as long as this request does.
 * @param {Fields} fields
 * @param {AbortController} leaving It ends the request, and with it any solving that comes before the run.
 * @returns {AsyncGenerator<Started | Progress | Finished>}
 */
export async function* run(fields, leaving) {
  // A browser may keep a page that has been left, and its connections, for the Back button.
  addEventListener("pagehide", () => leaving.abort(), { once: true });
  const body = /** @type {ReadableStream<Uint8Array>} */ ((await request("runs", fields, leaving.signal)).body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) {
      if (leaving.signal.aborted) {
        return;
      }
      throw serverGone();
    }
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() || "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.error) {
        throw new Error(message.error);
      }
      yield message;
      if (message.event === "finished") {
        return;
      }
    }
  }
}
