import { html } from "./dom.js";
import { makeLayout } from "./layout.js";
import { makeWheel } from "./wheel.js";

/** @type {import("./stages.js").StageMaker} */
export function rouletteStage({ wheel: bins = [], layout: spots = [] }, chooseBet) {
  const wheel = makeWheel(bins);
  const layout = makeLayout(bins, spots, chooseBet);
  return {
    element: html("div", "roulette", wheel.element, layout.element),
    markBet: layout.markBet,
    async show(steps, milliseconds) {
      const [bin] = steps[steps.length - 1].faces[0][0].name.split(" ");
      layout.markLanded(null);
      await wheel.spinTo(bin, 2.5 * milliseconds);
      layout.markLanded(bin);
    },
  };
}
