// What has been played at each game and bet.

import { byId, html, tableRow } from "./dom.js";
import { count, percent } from "./format.js";

/** @typedef {import("./api.js").Totals} Totals */

/** @type {Totals} */
const nothing = { games: 0, wins: 0, returned: 0 };

/** @type {(a: Totals, b: Totals) => Totals} */
const sum = (a, b) => ({ games: a.games + b.games, wins: a.wins + b.wins, returned: a.returned + b.returned });

/** @param {Totals} totals */
const cells = ({ games, wins, returned }) =>
  [count(games), count(wins), percent(wins / games), percent(returned / games)];

class Score {
  /**
   * @param {string} game
   * @param {string} title
   * @param {string} bet
   */
  constructor(game, title, bet) {
    this.game = game;
    this.bet = bet;
    this.label = bet ? `${title}, ${bet}` : title;
    this.seed = new URLSearchParams(location.search).get("seed") || "";
    this.batch = nothing;
    this.total = nothing;
    /** @type {import("./api.js").Exact | null} */
    this.exact = null;
  }

  /** @param {import("./api.js").Played} played */
  add(played) {
    this.seed = played.seed;
    this.batch = sum(nothing, played);
    this.total = sum(this.total, played);
  }
}

/** @type {Map<string, Score>} */
const scores = new Map();

export const clearScores = () => scores.clear();

/** @type {(game: string, title: string, bet: string) => Score} */
export function scoreFor(game, title, bet) {
  const key = `${game} ${bet}`;
  const score = scores.get(key) || new Score(game, title, bet);
  scores.set(key, score);
  return score;
}

/** @param {Score} score */
export function showFigures({ game, bet, seed, batch, total, exact }) {
  const exactCells = ["", "", percent(exact && exact.hit_frequency), percent(exact && exact.rtp)];
  const columns = [cells(batch), cells(total), exactCells];
  const names = ["Games", "Wins", "Won", "Return"];
  byId("figure-rows").replaceChildren(...names.map((name, row) => tableRow(name, columns.map((each) => each[row]))));
  const command = `simulate play --game ${game}${bet && ` --bet ${bet}`} --seed ${seed} --rounds ${total.games}`;
  byId("replay").replaceChildren(...(total.games > 0 ? ["To replay: ", html("code", "", command)] : []));
}

export function showTotals() {
  const played = [...scores.values()].filter((score) => score.total.games > 0);
  byId("exit-rows").replaceChildren(...played.map((score) => tableRow(score.label, cells(score.total))));
  const total = played.map((score) => score.total).reduce(sum, nothing);
  byId("exit-total").replaceChildren(tableRow("All games", cells(total)));
}
