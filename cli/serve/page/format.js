/** @param {number} number */
export const count = (number) => number.toLocaleString("en-US");

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/**
 * A dash stands for a share that is not known.
 * @param {number | null} share
 * @param {number} decimals
 */
export const percent = (share, decimals = 2) =>
  share === null || Number.isNaN(share) ? "–" : `${(100 * share).toFixed(decimals)}%`;

/** @param {number} number */
export const amount = (number) => number.toLocaleString("en-US", { maximumFractionDigits: 2 });

/** @type {(word: string) => string} */
export const shellWord = (word) =>
  (/^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`);

/** @param {import("./api.js").Face} face */
export const faceInWords = ({ name, times, cash, value, cell_multiplier: multiplier }) =>
  [times && `${times} of`, name, cash, value, multiplier && `(x${multiplier})`].filter(Boolean).join(" ");

/** @param {import("./api.js").Step} step It gives those that concern the player. */
export const eventsOf = (step) => step.events.filter((event) => !step.other_bet_events.includes(event));

/**
 * Warnings come first, since a typo is often why a claim fails.
 * @param {string[]} warnings
 * @param {import("./api.js").FailedClaim[]} failedClaims
 */
export const remarks = (warnings, failedClaims = []) => [
  ...warnings.map((warning) => `Warning: ${warning}`),
  ...failedClaims.map(({ name, detail }) => `The ${name} needs updating, if the game is as you want it: ${detail}.`),
];
