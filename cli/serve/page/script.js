import { html } from "./dom.js";

/** @type {import("./stages.js").StageMaker} */
export function scriptStage({ title }) {
  const board = html("div", "draws");
  board.setAttribute("aria-label", "The draws");
  return {
    element: html("div", "cabinet", html("div", "marquee", title), board),
    async show(steps) {
      const { chance, events } = steps[steps.length - 1];
      board.replaceChildren(...(events.length > 0 ? events : [chance]).map((line) => html("p", "", line)));
    },
    markBet() {},
    showsEvents: true,
  };
}
