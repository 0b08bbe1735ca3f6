// What has been played at each game and bet.

import { byId, html, tableRow } from "./dom.js";
import { amount, count, percent, shellWord } from "./format.js";

/**
 * Money is in credits or chips.
 * @typedef {{games: number, wins: number, staked: number, raised: number, returned: number}} Totals
 * @typedef {{seed: string, games: number, title: string, version: number}} Run The rounds of one game so far, whatever
 *   was bet on them. Its version counts the games of that title which have been played.
 */

/** @type {Totals} */
const nothing = { games: 0, wins: 0, staked: 0, raised: 0, returned: 0 };

/** @type {(a: Totals, b: Totals) => Totals} */
const sum = (a, b) => ({
  games: a.games + b.games,
  wins: a.wins + b.wins,
  staked: a.staked + b.staked,
  raised: a.raised + b.raised,
  returned: a.returned + b.returned,
});

/** @param {Totals} totals */
const cells = ({ games, wins, staked, raised, returned }) =>
  [count(games), count(wins), percent(wins / games), percent((returned - raised) / staked)];

class Score {
  /**
   * @param {import("./api.js").Game} game
   * @param {string} bet
   * @param {Run} run
   */
  constructor(game, bet, run) {
    this.game = game;
    this.bet = bet;
    this.run = run;
    const title = run.version > 1 ? `${game.title}, version ${run.version}` : game.title;
    this.label = bet ? `${title}, ${bet}` : title;
    this.batch = nothing;
    this.total = nothing;
    /** The latest rounds that were played on this bet one after another. */
    this.stretch = { first: 1, games: 0 };
    this.largest = { pay: 0, round: 0 };
    /** @type {string[]} The rounds in which the user left the game's strategy, as the server takes them. */
    this.choices = [];
    /** @type {import("./api.js").Exact | null} */
    this.exact = null;
  }

  /** @param {import("./api.js").Played} played */
  add({ seed, games, wins, stake, raised, returned, largest_win: pay, largest_win_round: round }) {
    if (this.stretch.first + this.stretch.games !== this.run.games + 1) {
      this.stretch = { first: this.run.games + 1, games: 0 };
    }
    this.stretch.games += games;
    Object.assign(this.run, { seed, games: this.run.games + games });
    this.batch = { games, wins, staked: stake * games, raised: stake * raised, returned: stake * returned };
    this.total = sum(this.total, this.batch);
    this.largest = pay > this.largest.pay ? { pay, round } : this.largest;
  }

  replayCommand() {
    const { first, games } = this.stretch;
    const bet = this.bet && ` --bet ${shellWord(this.bet)}`;
    const start = first > 1 ? ` --round ${first}` : "";
    return `simulate play --game ${this.game.argument}${bet} --seed ${this.run.seed}${start} --rounds ${games}`;
  }
}

/** @type {Map<string, Score>} */
const scores = new Map();
/** @type {Map<string, Run>} */
const runs = new Map();
let firstSeed = "";

/** @param {string} seed Every game then starts from it. If it is empty, each gets a random one. */
export function clearScores(seed) {
  scores.clear();
  runs.clear();
  firstSeed = seed;
}

/** @type {(game: import("./api.js").Game, bet: string) => Score} */
export function scoreFor(game, bet) {
  const gameKey = `${game.argument} ${game.digest}`;
  const version = 1 + [...runs.values()].filter(({ title, games }) => title === game.title && games > 0).length;
  const run = runs.get(gameKey) || { seed: firstSeed, games: 0, title: game.title, version };
  const score = scores.get(`${gameKey} ${bet}`) || new Score(game, bet, run);
  runs.set(gameKey, run);
  scores.set(`${gameKey} ${bet}`, score);
  return score;
}

/** @param {Score | undefined} score It is undefined while there is no game. */
export function showFigures(score) {
  const { batch, total, exact } = score || { batch: nothing, total: nothing, exact: null };
  const exactCells = ["", "", percent(exact && exact.hit_frequency), percent(exact && exact.rtp)];
  const columns = [cells(batch), cells(total), exactCells];
  const names = ["Games", "Hits", "Hit rate", "Return"];
  byId("figure-rows").replaceChildren(...names.map((name, row) => tableRow(name, columns.map((each) => each[row]))));
  byId("replay").replaceChildren();
  if (score && total.games > 0 && score.choices.length === 0) {
    const which = score.stretch.games < total.games ? " those since you came back to it" : "";
    byId("replay").append(`To replay${which}: `, html("code", "", score.replayCommand()));
  }
}

export function showTotals() {
  /** @type {(label: string, totals: Totals) => HTMLElement} */
  const row = (label, totals) => {
    const [games, wins, won, share] = cells(totals);
    return tableRow(label, [games, wins, won, amount(totals.staked + totals.raised), share]);
  };
  const played = [...scores.values()].filter((score) => score.total.games > 0);
  byId("exit-rows").replaceChildren(...played.map((score) => row(score.label, score.total)));
  byId("exit-total").replaceChildren(row("All games", played.map((score) => score.total).reduce(sum, nothing)));
}
