import { html, move, svg } from "./dom.js";

// Places on a grid of three by three.
const pips = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const printedBets = [["come", "field", "dont-come"], ["pass", "dont-pass"]];
const maxThrowsShown = 12;

/** @param {import("./api.js").Face} face */
const die = ({ name }) =>
  svg("svg", { viewBox: "0 0 100 100", role: "img", "aria-label": name },
    svg("rect", { width: 100, height: 100, rx: 17, fill: "#8f121d" }),
    svg("rect", { x: 2, y: 1, width: 95, height: 93, rx: 16, fill: "#d22231" }),
    ...pips[Number(name) - 1].map((place) =>
      svg("circle", { cx: 25 + 24.5 * (place % 3), cy: 23 + 24.5 * Math.floor(place / 3), r: 9, fill: "#fff" })));

/** @type {import("./stages.js").StageMaker} */
export function diceStage({ bets, sample }, chooseBet) {
  /** @type {Map<string, HTMLElement>} */
  const buttons = new Map();
  /** @param {string} bet */
  function betButton(bet) {
    const label = bet.replace("place:", "").replace("dont-", "don’t ").replace(/^pass$/, "pass line");
    const button = html("button", "", label);
    button.dataset.bet = bet;
    button.title = bet;
    button.addEventListener("click", () => chooseBet(bet));
    buttons.set(bet, button);
    return button;
  }

  const dice = html("div", "dice", ...sample.faces[0].map(die));
  const throws = html("div", "throws");
  const element = html("div", "craps",
    html("div", "row points", ...bets.filter((bet) => bet.startsWith("place:")).map(betButton)),
    dice,
    throws,
    ...printedBets.map((row) => html("div", "row", ...row.filter((bet) => bets.includes(bet)).map(betButton))));

  return {
    element,
    markBet(chosen) {
      // A round starts at a fresh table, so the last round's point and throws go.
      throws.replaceChildren();
      buttons.forEach((button, bet) => {
        button.setAttribute("aria-pressed", String(bet === chosen));
        button.classList.remove("point");
      });
    },
    async show(steps, milliseconds) {
      const step = steps[steps.length - 1];
      if (steps.length === 1) {
        buttons.forEach((button) => button.classList.remove("point"));
      }
      dice.replaceChildren(...step.faces[0].map(die));
      await Promise.all([...dice.children].map((thrown, i) => {
        const start = { offset: 0, translate: `-150px ${40 * i - 20}px`, rotate: `${-400 - 130 * i}deg`, opacity: 0 };
        return move(thrown, [start], milliseconds);
      }));
      const latest = steps.slice(-maxThrowsShown);
      throws.replaceChildren(...latest.map(({ faces }) => html("span", "", ...faces[0].map(die))));
      buttons.forEach((button, bet) => button.classList.toggle("point", bet === `place:${step.point}`));
    },
  };
}
