import { html } from "./dom.js";
import { showPrizes } from "./prizes.js";
import { makeWindow } from "./reel-window.js";

/** @typedef {import("./api.js").Step} Step */

/** @type {(name: string, label: string, value: string) => HTMLElement} */
const meter = (name, label, value) => html("div", name, html("dt", "", label), html("dd", "", value || "–"));

/** @param {import("./api.js").Meter} meter It has a segment for each level, which fills as the count nears that. */
function levelsOf({ label, count, levels, level }) {
  const segments = levels.map((at, place) => {
    const from = levels[place - 1] || 0;
    const segment = html("span", place < level ? "reached" : "", String(at));
    segment.style.setProperty("--filled", `${(100 * Math.max(0, Math.min(count, at) - from)) / (at - from)}%`);
    return segment;
  });
  const words = `${label}: ${count}${level > 0 ? ` · Level ${level}` : ""}`;
  return html("div", "levels", html("b", "", words), ...segments);
}

/** @type {import("./stages.js").StageMaker} */
export function reelsStage({ title, sample }) {
  const reelWindow = makeWindow(sample);
  const prizes = html("div", "prizes");
  const banner = html("div", "banner");
  const meters = html("dl", "meters");
  const levels = html("div", "");
  const element = html("div", "cabinet",
    html("div", "marquee", title), html("div", "glass", ...reelWindow.elements, prizes, banner), levels, meters);
  /** @type {Step | undefined} The step whose window is in view. */
  let shown;
  let tallest = 0;

  /** @param {Step["faces"]} allFaces */
  function fit(allFaces) {
    const faces = allFaces.filter((row) => !row.some((face) => face.top));
    // Where heights change, the window keeps its size and the faces stretch.
    const heightsVary = tallest > 0 || faces.flat().some((face) => !face.name);
    tallest = heightsVary ? Math.max(tallest, faces.length) : 0;
    element.style.setProperty("--rows", String(tallest || faces.length));
    element.style.setProperty("--top-rows", String(allFaces.length - faces.length));
    element.style.setProperty("--reels", String(faces[0].length));
  }

  /**
   * @param {Step | undefined} step It is undefined before any round.
   * @param {Step | undefined} counted The last step whose wins are in the totals.
   */
  function showMeters(step, counted) {
    const isSameFeature = step?.feature === counted?.feature && (step === counted || !step?.award);
    const multiplier = step && step === counted ? step.multiplier : 1;
    element.classList.toggle("in-feature", Boolean(step?.feature));
    const before = step?.meters.map((each) => ({ ...each, count: 0, level: 0 }));
    levels.replaceChildren(...((isSameFeature ? counted?.meters : before) || []).map(levelsOf));
    meters.replaceChildren(
      ...(step?.feature ? [meter("feature-total", step.title, isSameFeature ? counted?.feature_total || "" : "")] : []),
      ...(multiplier > 1 ? [meter("multiplier", "Multiplier", `×${multiplier}`)] : []),
      meter("round-total", "This round", counted?.round_total || ""));
  }

  /** @type {import("./stages.js").Stage["show"]} */
  async function show(steps, milliseconds) {
    const step = steps[steps.length - 1];
    const [latest, earlier] = steps.filter(({ faces }) => faces.length > 0).reverse();
    banner.hidden = true;
    prizes.hidden = step.prizes.length === 0;
    showMeters(step, steps[steps.length - 2]);
    if (latest && (latest === step || latest !== shown)) {
      shown = latest;
      fit(latest.faces);
      await reelWindow.land(latest, earlier, latest === step ? milliseconds : 0);
      reelWindow.showWin(latest, null);
    }
    if (step.prizes.length > 0) {
      await showPrizes(prizes, step, milliseconds);
    }
    showMeters(step, step);
  }

  banner.hidden = prizes.hidden = true;
  showMeters(undefined, undefined);
  // A script may play a step without a window, and then the reels wait for the first one.
  fit(sample.faces.length > 0 ? sample.faces : [Array(5).fill({ name: "-" })]);
  if (sample.faces.length > 0) {
    reelWindow.land(sample, undefined, 0);
  }
  return {
    element,
    show,
    markBet() {},
    showWin: (win) => shown && reelWindow.showWin(shown, win),
    showTotals: (step, last) => showMeters(step === last ? last : undefined, last),
    announce(heading, text) {
      banner.replaceChildren(html("span", "", heading), html("strong", "", text));
      banner.hidden = false;
    },
  };
}
