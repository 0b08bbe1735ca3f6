// What the page's address asks for, as in #play?seed=42.

export const currentView = () => (location.hash.split("?")[0] === "#simulate" ? "simulate" : "play");

/** @param {string | undefined} query */
const seedIn = (query) => new URLSearchParams(query).get("seed");

/** It is empty if there is none. */
const seedInAddress = () => seedIn(location.hash.split("?")[1]) || seedIn(location.search) || "";

/** @param {string} view A seed in the address stays there, so that a reload keeps it. */
export const addressOf = (view) => location.hash.replace(/^[^?]*/, `#${view}`);

/** @param {(seed: string) => void} take It is called at once, and again whenever the address gets another seed. */
export function followSeed(take) {
  let seed = seedInAddress();
  take(seed);
  addEventListener("hashchange", () => {
    if (seedInAddress() !== seed && seedInAddress() !== "") {
      seed = seedInAddress();
      take(seed);
    }
  });
}
