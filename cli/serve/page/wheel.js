import { move, svg } from "./dom.js";

/** @type {(r: number, fill: string, stroke?: string) => SVGElement} */
const ring = (r, fill, stroke = "none") => svg("circle", { r, fill, stroke });

/** @type {(id: string, colours: [number, string][]) => SVGElement} */
const shading = (id, colours) =>
  svg("radialGradient", { id }, ...colours.map(([offset, colour]) => svg("stop", { offset, "stop-color": colour })));

/** @type {(degrees: number, ...parts: SVGElement[]) => SVGElement} */
const turned = (degrees, ...parts) => svg("g", { transform: `rotate(${degrees})` }, ...parts);

/** @param {import("./api.js").Bin[]} bins Clockwise. */
export function makeWheel(bins) {
  const step = 360 / bins.length;
  const [x, y] = [80 * Math.sin(Math.PI / bins.length), -80 * Math.cos(Math.PI / bins.length)];
  const wedge = `M0 0L${-x} ${y}A80 80 0 0 1 ${x} ${y}z`;
  const rotor = svg("g", {},
    ...bins.map(({ name, colour }, place) => turned(place * step,
      svg("path", { d: wedge, class: colour, stroke: "#d9b866", "stroke-width": 0.5 }),
      svg("text", { y: -70, "font-size": name.length > 2 ? 5.5 : 7.2 }, name))),
    ring(66, "#0005", "#d9b866"),
    ring(53, "url(#cone)", "#d9b866"),
    ...[0, 90, 180, 270].map((degrees) => turned(degrees + 45,
      svg("path", { d: "M-2.4 0-1 -38h2L2.4 0z", fill: "#e5c574" }),
      svg("circle", { cy: -39, r: 3.6, fill: "#f3dc9a" }))));
  const ball = svg("circle", { cy: -59.5, r: 4.2, fill: "#fff", visibility: "hidden" });
  const orbit = svg("g", {}, ball);
  const hub = ring(21, "#b08d3c", "#f3dc9a");
  const number = svg("text", { y: 7, "font-size": 19 });
  const element = svg("svg", { class: "wheel", viewBox: "-100 -100 200 200", role: "img", "aria-label": "The wheel" },
    shading("bowl", [[0.8, "#2a160b"], [0.91, "#7c4722"], [0.93, "#3c2010"], [1, "#6b3b1b"]]),
    shading("cone", [[0.3, "#a2652f"], [1, "#5a3016"]]),
    ring(100, "url(#bowl)"),
    ...[0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
      turned(45 * i + 22.5, svg("path", { d: "M-4-86l4-2 4 2-4 2z", fill: "#d9b866" }))),
    rotor, orbit, hub, number);
  let angle = 0;

  /**
   * Brings the bin to the top, with the ball in it.
   * @param {string} bin
   * @param {number} milliseconds
   */
  async function spinTo(bin, milliseconds) {
    const place = bins.findIndex(({ name }) => name === bin);
    const from = angle - 360;
    angle = 360 - place * step;
    rotor.style.rotate = `${angle}deg`;
    number.textContent = "";
    hub.removeAttribute("class");
    ball.removeAttribute("visibility");
    await Promise.all([
      move(rotor, [{ rotate: `${from - 360}deg` }, { rotate: `${angle}deg` }], milliseconds),
      move(orbit, [{ rotate: "1080deg" }, { rotate: "0deg" }], milliseconds),
      move(ball, [{ translate: "0 -28px" }, { translate: "0 -27px", offset: 0.8 }, { translate: "0 0" }], milliseconds),
    ]);
    number.textContent = bin;
    hub.setAttribute("class", bins[place].colour);
    element.setAttribute("aria-label", `The ball is in ${bin}, ${bins[place].colour}`);
  }

  return { element, spinTo };
}
