// Acts out a round on a stage, step by step and win by win, with Pause, Step and Skip.

import { byId, finishAnimations, offer, onClick } from "./dom.js";
import { captionOf, featureHeading, restOfRound } from "./captions.js";

/**
 * @typedef {import("./api.js").Step} Step
 * @typedef {import("./stages.js").Stage} Stage
 */

const stepMs = 1100;
const winMs = 1000;
const announcementMs = 1800;
// Many wins in one window, or many throws in one round, share this time.
const longestSeriesMs = 6000;
const strayClickMs = 2000;
const strayPressMs = 1000;

const caption = byId("caption");

let isPaused = false;
let isSkipping = false;
let wake = () => {};
let playRefusedAt = -Infinity;
/** Whether a round is under way that another press of Play must not cut short. */
export let holdsPlay = false;

/** @param {import("./api.js").RoundTrace} trace */
export const hasFeature = (trace) => trace.scenes.some((step) => step.feature !== "");

/** Whether to drop a press of Play: during a feature, and for as long as presses that began in it keep coming. */
export function refusesPlay() {
  const isRefused = holdsPlay || performance.now() - playRefusedAt < strayPressMs;
  playRefusedAt = isRefused ? performance.now() : -Infinity;
  return isRefused;
}

/** @param {boolean} paused */
export function setPaused(paused) {
  isPaused = paused;
  byId("pause-button").textContent = paused ? "Resume" : "Pause";
}

/** Goes to the end of any round that is being acted out. */
export function skip() {
  isSkipping = true;
  finishAnimations();
  wake();
}

/** @param {number} milliseconds */
const rest = (milliseconds) => isSkipping ? Promise.resolve() : new Promise((resolve) => {
  wake = () => resolve(undefined);
  if (!isPaused) {
    setTimeout(() => isPaused || resolve(undefined), milliseconds);
  }
});

/**
 * Shows how a round came out. A slot rests on a hold's final board, which has all its prizes, or else on the first
 * window that won, since its last may have won nothing.
 * @type {(stage: Stage, steps: Step[], milliseconds: number) => Promise<void>}
 */
async function showOutcome(stage, steps, milliseconds) {
  const shown = steps.map((step) => step.kind).lastIndexOf("respin") + 1 ||
    steps.findIndex((step) => step.wins.length > 0) + 1 || steps.length;
  caption.textContent = "";
  await stage.show(steps.slice(0, shown), milliseconds);
  stage.showTotals?.(steps[shown - 1], steps[steps.length - 1]);
  caption.textContent = captionOf(stage, steps[shown - 1]) + restOfRound(steps, steps[shown - 1]);
}

/** @type {(stage: Stage, steps: Step[], pace: number, isLast: boolean) => Promise<void>} */
async function actStep(stage, steps, pace, isLast) {
  const step = steps[steps.length - 1];
  caption.textContent = "";
  if (step.award && stage.announce) {
    stage.announce(featureHeading(step), step.award);
    caption.textContent = `${featureHeading(step)}: ${step.award}`;
    await rest(announcementMs);
    caption.textContent = "";
  }
  await stage.show(steps, isSkipping ? 0 : 0.6 * pace);
  for (const win of step.wins.length > 1 || !isLast ? step.wins : []) {
    stage.showWin?.(win.cells.length > 0 ? win : null);
    caption.textContent = win.text;
    await rest(Math.min(winMs, longestSeriesMs / step.wins.length));
  }
  stage.showWin?.(null);
  caption.textContent = captionOf(stage, step);
  if (!isLast) {
    await rest((step.kind === "draw" ? 0.4 : 0.8) * pace);
  }
}

/** @type {(stage: Stage, trace: import("./api.js").RoundTrace) => Promise<void>} */
async function actEveryStep(stage, trace) {
  const steps = trace.scenes;
  const isFeature = hasFeature(trace);
  const pace = stage.showWin ? stepMs : Math.min(stepMs, longestSeriesMs / steps.length);
  for (let shown = 1; shown <= steps.length && !isSkipping; shown += 1) {
    await actStep(stage, steps.slice(0, shown), pace, shown === steps.length && !isFeature);
  }
  if (isFeature && !isSkipping) {
    stage.announce?.("The round won", steps[steps.length - 1].round_total);
    await rest(announcementMs);
  }
  if (isSkipping || (stage.showWin && steps.length > 1)) {
    await showOutcome(stage, steps, 0);
  }
}

/**
 * On a phone, Play can be pressed from anywhere on the page.
 * @param {boolean} mayGrow
 */
function bringIntoView(mayGrow) {
  const felt = byId("felt");
  const bar = byId("play-buttons");
  if (getComputedStyle(bar).position === "fixed") {
    const isTall = mayGrow || felt.offsetHeight > innerHeight - bar.offsetHeight;
    felt.scrollIntoView({ block: isTall ? "start" : "nearest" });
  }
}

/** @type {(isPlaying: boolean, isFeature: boolean) => void} */
function showButtons(isPlaying, isFeature) {
  const hadFocus = byId("round-buttons").contains(document.activeElement);
  byId("playing-buttons").hidden = !isPlaying;
  byId("resting-buttons").hidden = isPlaying;
  // One Enter too many on a feature's Step or Skip must not play another round over its result.
  if (hadFocus) {
    byId(isPlaying ? "pause-button" : isFeature ? "result" : "play-button").focus({ preventScroll: true });
  }
}

/**
 * @param {Stage} stage
 * @param {import("./api.js").RoundTrace} trace
 * @param {"steps" | "outcome" | "at once"} manner
 */
export async function actOut(stage, trace, manner) {
  isSkipping = false;
  bringIntoView(hasFeature(trace));
  if (manner !== "steps") {
    await showOutcome(stage, trace.scenes, manner === "outcome" ? 0.6 * stepMs : 0);
    return;
  }
  const isLong = trace.scenes.length > 1 || trace.scenes[0].wins.length > 1;
  setPaused(false);
  holdsPlay = hasFeature(trace);
  offer("play-button", !holdsPlay);
  if (isLong) {
    showButtons(true, holdsPlay);
  }
  try {
    await actEveryStep(stage, trace);
  } finally {
    holdsPlay = false;
    offer("play-button", true);
    if (isLong) {
      showButtons(false, hasFeature(trace));
    }
  }
}

/** The buttons change as a round ends, so one click too many on Step or Skip would start another over its result. */
function ignoreStrayClicks() {
  /** @type {MouseEvent | undefined} */
  let last;
  byId("round-buttons").addEventListener("click", (click) => {
    const isRepeat = last !== undefined && click.detail > 0 && click.timeStamp - last.timeStamp < strayClickMs &&
      Math.hypot(click.x - last.x, click.y - last.y) < 8;
    if (isRepeat && byId("playing-buttons").hidden) {
      click.stopPropagation();
    }
    last = isRepeat || !byId("playing-buttons").hidden ? click : undefined;
  }, { capture: true });
}

export function startPlayback() {
  ignoreStrayClicks();
  onClick("pause-button", () => {
    setPaused(!isPaused);
    if (!isPaused) {
      wake();
    }
  });
  onClick("step-button", () => {
    setPaused(true);
    finishAnimations();
    wake();
  });
  onClick("skip-button", skip);
}
