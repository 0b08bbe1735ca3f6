// The table of a card game or a scripted game: its hands, and what happened in words.

import { html, move } from "./dom.js";

const suitNames = new Map([["♣", "clubs"], ["♦", "diamonds"], ["♥", "hearts"], ["♠", "spades"]]);

/** @param {import("./api.js").Face} face */
function cardOf({ name, held, wins }) {
  const suit = suitNames.get(name.slice(-1));
  const rank = suit ? name.slice(0, -1) : name;
  const card = html("span", `playing-card ${suit || (name === "?" ? "face-down" : "joker")}`);
  if (name !== "?") {
    card.append(html("b", "", rank), html("i", "", suit ? name.slice(-1) : "★"));
  }
  card.classList.toggle("held", Boolean(held));
  card.classList.toggle("wins", wins);
  card.setAttribute("role", "img");
  card.setAttribute("aria-label", name === "?" ? "Face down" : suit ? `${rank} of ${suit}` : name);
  return card;
}

/** @param {import("./api.js").Hand} hand */
const handOf = ({ label, cards, value }) => html("div", "hand",
  html("p", "", [label, value].filter(Boolean).join(": ")), html("div", "cards", ...cards.map(cardOf)));

/** @type {import("./stages.js").StageMaker} */
export function cardStage({ title }) {
  const table = html("div", "hands");
  const board = html("div", "draws");
  board.setAttribute("aria-label", "The draws");
  const cardsShown = () => [...table.querySelectorAll(".playing-card")];
  return {
    element: html("div", "cabinet", html("div", "marquee", title), table, board),
    async show(steps, milliseconds) {
      const { chance, events, hands } = steps[steps.length - 1];
      // The verdict on a choice stays in view beside what came of it.
      const chosen = steps[steps.length - 2]?.events.filter((event) => event.startsWith("Chooses ")) || [];
      const before = cardsShown().map((card) => card.getAttribute("aria-label"));
      table.replaceChildren(...hands.map(handOf));
      const lines = [...chosen, ...(events.length > 0 ? events : [chance])];
      board.replaceChildren(...lines.map((line) => html("p", "", line)));
      const dealt = cardsShown().filter((card, place) => card.getAttribute("aria-label") !== before[place]);
      await Promise.all(dealt.map((card) => move(card, [{ opacity: 0, translate: "0 -40px" }, {}], milliseconds / 2)));
    },
    markBet() {},
    showsEvents: true,
  };
}
