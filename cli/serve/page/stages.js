import { cardStage } from "./cards.js";
import { diceStage } from "./dice.js";
import { reelsStage } from "./reels.js";
import { rouletteStage } from "./roulette.js";

/** @typedef {import("./api.js").Step} Step */

/**
 * What draws one kind of game.
 * @typedef {object} Stage
 * @property {Element} element
 * @property {(steps: Step[], milliseconds: number) => Promise<void>} show Moves to the last of a round's steps so far.
 * @property {(bet: string) => void} markBet
 * @property {boolean} [showsEvents] The caption then leaves them out.
 * @property {(win: import("./api.js").Win | null) => void} [showWin] Picks out one win of the step, or shows all.
 * @property {(heading: string, text: string) => void} [announce] Covers the game until the next step.
 * @property {(shown: Step, last: Step) => void} [showTotals] Gives the totals at the end of a round.
 * @typedef {(game: import("./api.js").Game, chooseBet: (bet: string) => void) => Stage} StageMaker
 */

/** @type {Record<string, StageMaker>} */
const stageMakers = { slot: reelsStage, craps: diceStage, roulette: rouletteStage };

/** @type {StageMaker} */
export const stageFor = (game, chooseBet) => (stageMakers[game.kind] || cardStage)(game, chooseBet);
