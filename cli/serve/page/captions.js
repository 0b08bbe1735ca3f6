// The words under a stage.

import { counted, eventsOf } from "./format.js";

/** @typedef {import("./api.js").Step} Step */

const maxEvents = 4;
const maxWins = 2;
const maxFeatures = 3;

/** @type {(stage: import("./stages.js").Stage, step: Step) => string} A long list of events is left to the log. */
export function captionOf(stage, step) {
  const summed = step.wins.length > maxWins ? step.wins.map((win) => win.text) : [];
  const events = stage.showsEvents ? [] : eventsOf(step).filter((event) => !summed.includes(event));
  const drawn = step.chance || (stage.showWin ? "" : step.faces[0]?.[0].name);
  return [
    [step.title, drawn].filter(Boolean).join(", "),
    ...(summed.length > 0 ? [counted(summed.length, "win")] : []),
    ...(events.length > maxEvents ? events.slice(-1) : events),
  ].join(" · ");
}

/** @param {Step} step */
const featureName = ({ feature }) => feature.replace(/_/g, " ");

/** @param {Step} step The first of a feature. */
export const featureHeading = (step) =>
  (step.award.includes(featureName(step)) ? "Feature" : `Feature “${featureName(step)}”`);

/**
 * @param {Step[]} steps A feature that another started is counted in that one's total.
 * @param {Step} shown If it is the last of a feature, its own caption has the total.
 */
function featureTotals(steps, shown) {
  const outer = steps.filter((step) => step.feature_depth === 1);
  const totals = outer.filter((step, place) => step !== shown && outer[place + 1]?.award !== "")
    .map((last) => `the feature “${featureName(last)}” won ${last.feature_total}`);
  const more = totals.length - maxFeatures;
  return more > 0 ? [...totals.slice(0, maxFeatures), counted(more, "more feature")] : totals;
}

/** @type {(steps: Step[], shown: Step) => string} What a round won besides the step that is shown. */
export function restOfRound(steps, shown) {
  const tumbles = steps.filter(({ kind, feature }) => kind === "tumble" && feature === "");
  const spinTotal = tumbles[tumbles.length - 1]?.round_total;
  const rest = [
    ...(spinTotal ? [`${counted(tumbles.length, "tumble")}, for ${spinTotal} in all`] : []),
    ...featureTotals(steps, shown),
  ];
  return rest.length === 0 ? "" : ` · ${shown.feature ? "In all," : "Then"} ${rest.join("; ")}`;
}
