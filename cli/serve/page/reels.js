import { html, move } from "./dom.js";
import { drawSymbol } from "./symbols.js";

const blurredFaces = 9;

/** @param {string} name */
const faceOf = (name) => html("div", "face", ...drawSymbol(name));

/** @type {import("./play-view.js").StageMaker} */
export function reelsStage({ title, sample }) {
  const rows = sample.faces.length;
  const strips = sample.faces[0].map((_, reel) =>
    html("div", "", ...sample.faces.map((row) => faceOf(row[reel].name))));
  const glass = html("div", "reels", ...strips.map((strip) => html("div", "reel", strip)));
  glass.setAttribute("role", "img");
  glass.setAttribute("aria-label", "The reels");
  const element = html("div", "cabinet", html("div", "marquee", title), glass);
  element.style.setProperty("--rows", String(rows));
  element.style.setProperty("--reels", String(strips.length));
  const seen = new Set(sample.faces.flat().map((face) => face.name));

  /** @type {import("./play-view.js").Stage["show"]} */
  async function show(steps, milliseconds) {
    const { faces } = steps[steps.length - 1];
    faces.flat().forEach((face) => seen.add(face.name));
    const names = [...seen];
    const landed = await Promise.all(strips.map(async (strip, reel) => {
      const column = faces.map((row) => faceOf(row[reel].name));
      const passing = Array.from({ length: blurredFaces }, (_, i) => faceOf(names[(i + reel) % names.length]));
      strip.prepend(...column, ...passing);
      const from = { translate: `0 ${-100 * (1 - rows / strip.children.length)}%`, filter: "blur(2px)" };
      const lateness = 0.7 + (0.6 * reel) / strips.length;
      await move(strip, [from, { translate: "0 0", filter: "none" }], lateness * milliseconds);
      strip.replaceChildren(...column);
      return column;
    }));
    landed.forEach((column, reel) =>
      column.forEach((face, row) => face.classList.toggle("wins", faces[row][reel].wins)));
    glass.setAttribute("aria-label", faces.map((row) => row.map((face) => face.name).join(", ")).join("; "));
  }

  return { element, show, markBet() {} };
}
