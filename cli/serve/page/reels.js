import { html, move } from "./dom.js";
import { drawSymbol } from "./symbols.js";

const blurredFaces = 9;

/** @param {{name: string, value?: string}} face */
const faceOf = ({ name, value }) =>
  html("div", "face", ...(name ? drawSymbol(name) : []), ...(value ? [html("small", "value", value)] : []));

/** @type {import("./play-view.js").StageMaker} */
export function reelsStage({ title, sample }) {
  const glass = html("div", "reels");
  glass.setAttribute("role", "img");
  glass.setAttribute("aria-label", "The reels");
  const element = html("div", "cabinet", html("div", "marquee", title), glass);
  /** @type {HTMLElement[]} */
  let strips = [];
  let rows = 0;

  /** @param {import("./api.js").Step["faces"]} faces */
  function fitWindow(faces) {
    if (faces.length !== rows || faces[0].length !== strips.length) {
      rows = faces.length;
      strips = faces[0].map((_, reel) => html("div", "", ...faces.map((row) => faceOf(row[reel]))));
      glass.replaceChildren(...strips.map((strip) => html("div", "reel", strip)));
      element.style.setProperty("--rows", String(rows));
      element.style.setProperty("--reels", String(strips.length));
    }
  }
  fitWindow(sample.faces);
  const seen = new Set(sample.faces.flat().map((face) => face.name));

  /** @type {import("./play-view.js").Stage["show"]} */
  async function show(steps, milliseconds) {
    // A wheel's or a pick's steps have no window.
    const { faces } = steps.filter((step) => step.faces.length > 0).pop() ?? sample;
    fitWindow(faces);
    faces.flat().forEach((face) => seen.add(face.name));
    const names = [...seen];
    const landed = await Promise.all(strips.map(async (strip, reel) => {
      const column = faces.map((row) => faceOf(row[reel]));
      const passing = Array.from({ length: blurredFaces }, (_, i) =>
        faceOf({ name: names[(i + reel) % names.length] }));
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
