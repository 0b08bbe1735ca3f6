// What the page's address asks for, as in #play?seed=42.

export const currentView = () => (location.hash.split("?")[0] === "#simulate" ? "simulate" : "play");

/** @param {string | undefined} query */
const seedIn = (query) => new URLSearchParams(query).get("seed");

/** It is empty if there is none. */
export const seedInAddress = () => seedIn(location.hash.split("?")[1]) || seedIn(location.search) || "";
