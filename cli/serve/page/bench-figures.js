// The exact figures of the user's own game, and what the last edit did to them.

import { fetchReport, Refusal, reportAddress } from "./api.js";
import { byId, offer, tableRow } from "./dom.js";
import { percent } from "./format.js";
import { dim } from "./stale.js";

/** @typedef {import("./api.js").Figure} Figure */

/** @type {{digest: string, bet: string, figures: Figure[]}} */
let latest = { digest: "", bet: "", figures: [] };
/** @type {Figure[]} Those of the rules before the last edit that changed them. */
let earlier = [];
let sheetReport = "";

/** @param {number} number */
const digits = (number) =>
  number.toLocaleString("en-US", { maximumSignificantDigits: Math.abs(number) < 1e6 ? 6 : 15 });

/** @param {Figure} figure */
function valueOf({ style, exact }) {
  if (exact === null) {
    return "no limit";
  }
  return style === "percent" ? percent(exact, 4) : `${style === "odds" ? "1 in " : ""}${digits(exact)}`;
}

/** @param {Figure} figure */
function changeOf(figure) {
  const before = earlier.find(({ name }) => name === figure.name);
  if (!before) {
    return earlier.length > 0 ? "new" : "";
  }
  if (valueOf(before) === valueOf(figure)) {
    return "same";
  }
  const points = 100 * ((figure.exact || 0) - (before.exact || 0));
  const change = `${points > 0 ? "+" : "−"}${Math.abs(points).toFixed(4)} points`;
  return figure.style === "percent" ? change : `was ${valueOf(before)}`;
}

/** @param {boolean} isStale Stale figures stay in view, dimmed, until new ones come. */
export function markFigures(isStale) {
  const hasSheet = sheetReport !== "" && !isStale;
  dim("bench-figures")(isStale);
  offer("sheet-link", hasSheet);
  if (hasSheet) {
    byId("sheet-link").setAttribute("href", reportAddress(sheetReport, "html"));
  } else {
    byId("sheet-link").removeAttribute("href");
  }
}

/** Forgets the sheet if the server no longer has it, and says whether it did so. */
export async function forgetLostSheet() {
  const asked = sheetReport;
  const reply = asked && await fetchReport(asked, "json").catch((error) => error);
  const isLost = reply instanceof Refusal && asked === sheetReport;
  sheetReport = isLost ? "" : sheetReport;
  return isLost;
}

/**
 * @param {import("./api.js").Game} game
 * @param {string} bet
 * @param {import("./api.js").Sheet} sheet
 */
export function showSheet({ digest, kind }, bet, { id, figures }) {
  if (bet !== latest.bet) {
    earlier = [];
  } else if (digest !== latest.digest) {
    earlier = latest.figures;
  }
  latest = { digest, bet, figures };
  byId("bench-rows").replaceChildren(...figures.map((each) => tableRow(each.label, [valueOf(each), changeOf(each)])));
  byId("bench-figures").hidden = figures.length === 0;
  byId("sheet-link").textContent = kind === "slot" ? "PAR sheet" : "Exact report";
  sheetReport = `sheets/${id}`;
}
