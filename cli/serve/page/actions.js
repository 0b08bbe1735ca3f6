// Does the user's actions in the Play view in order. One that waits hurries the one before it.

import { ownVersion } from "./bench.js";
import { stopAsking } from "./choices.js";
import { byId, valuesOf } from "./dom.js";
import { refusesPlay, skip } from "./playback.js";
import { errorsIn } from "./stale.js";

const attempt = errorsIn("play-error", () => [ownVersion(), ...valuesOf("play-game", "play-bet", "play-games")]);

let queue = Promise.resolve();
let waiting = 0;
/** These are the waiting actions that play no round, such as a change of game. */
let waitingChanges = 0;
let featuresShown = 0;

/**
 * @param {() => Promise<void>} action
 * @param {boolean} playsRound
 */
export function enqueue(action, playsRound = false) {
  const view = byId("play-view");
  waiting += 1;
  waitingChanges += playsRound ? 0 : 1;
  view.setAttribute("aria-busy", "true");
  skip();
  stopAsking();
  queue = queue.then(async () => {
    waitingChanges -= playsRound ? 0 : 1;
    await attempt(action);
    waiting -= 1;
    view.setAttribute("aria-busy", String(waiting > 0));
  });
}

/** @param {() => Promise<void>} action It is dropped if a feature is under way or begins first, lest it wipe that. */
export function enqueueRound(action) {
  const featuresBefore = featuresShown;
  if (!refusesPlay()) {
    enqueue(async () => (featuresShown === featuresBefore ? action() : undefined), true);
  }
}

/** Whether another action waits for the one that is under way. */
export const isAwaited = () => waiting > 1;

/**
 * Notes that a round is about to be shown, and says whether waiting actions leave no time to act it out.
 * @param {boolean} isWatchedFeature
 */
export function beginRound(isWatchedFeature) {
  featuresShown += isWatchedFeature ? 1 : 0;
  return waitingChanges > 0 || (!isWatchedFeature && (waiting > 1 || document.hidden));
}
