// Plays one round, and asks the user for its choices. The server keeps nothing, so each answer plays it again.

import { play } from "./api.js";
import { button, byId } from "./dom.js";

/** @typedef {import("./api.js").Choice} Choice */

const bar = byId("choice-buttons");

let takeAdvised = () => {};
/** Leaves the rest of a round that is waiting to the game's strategy. */
export const stopAsking = () => takeAdvised();

/** @type {(cards: import("./api.js").Face[], answer: (option: number) => void) => HTMLElement[]} */
function holdButtons(cards, answer) {
  const drawn = [...byId("stage").querySelectorAll(".playing-card")].slice(-cards.length);
  let held = 0;
  const buttons = cards.map(({ name }, place) => button(`Hold ${name}`, (pressed) => {
    held ^= 1 << place;
    pressed.textContent = `${drawn[place].classList.toggle("held") ? "Release" : "Hold"} ${name}`;
  }));
  drawn.forEach((card, place) =>
    card.addEventListener("click", () => buttons[place].isConnected && buttons[place].click()));
  return [...buttons, button("Draw", () => answer(held))];
}

/** @type {(choice: Choice, step: import("./api.js").Step) => Promise<number | undefined>} */
async function ask({ options, holds_cards: holdsCards }, { hands }) {
  const view = byId("play-view");
  view.setAttribute("aria-busy", "false");
  const taken = await new Promise((answer) => {
    takeAdvised = () => answer(undefined);
    bar.replaceChildren(...(holdsCards ? holdButtons(hands[hands.length - 1].cards, answer)
      : options.map((name, place) => button(name, () => answer(place)))));
    bar.querySelector("button")?.focus({ preventScroll: true });
  });
  if (bar.contains(document.activeElement)) {
    byId("play-button").focus({ preventScroll: true });
  }
  bar.replaceChildren();
  view.setAttribute("aria-busy", "true");
  return taken;
}

/**
 * @param {import("./api.js").Fields} fields
 * @param {string[]} history The rounds in which the user has left the strategy, which this adds to.
 * @param {(trace: import("./api.js").RoundTrace) => Promise<boolean>} show It says whether there is time to ask.
 */
export async function playAsking(fields, history, show) {
  /** @type {number[]} */
  const answers = [];
  const entry = () => (answers.length > 0 ? [`${fields.round}:${answers}`] : []);
  let strays = false;
  let played = await play({ ...fields, choices: history.join(";"), ask: 1 });
  for (let [trace] = played.told; trace.choice; [trace] = played.told) {
    const taken = (await show(trace)) ? await ask(trace.choice, trace.scenes[trace.scenes.length - 1]) : undefined;
    if (taken !== undefined) {
      answers.push(taken);
      strays = strays || taken !== trace.choice.advised;
    }
    const choices = [...history, ...entry()].join(";");
    played = await play({ ...fields, seed: played.seed, choices, ask: taken === undefined ? 0 : 1 });
  }
  history.push(...(strays ? entry() : []));
  return played;
}
