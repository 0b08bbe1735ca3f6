// The report of a finished run, and its downloads.

import { fetchReport, Refusal, reportAddress } from "./api.js";
import { byId, delay, download, html, onClick } from "./dom.js";
import { errorsIn } from "./stale.js";

const checkMs = 500;

let shown = "";

/**
 * Settles once the frame has loaded, or never will. Firefox sends no event for a frame that cannot reach its server, so
 * the server is asked too.
 * @param {HTMLIFrameElement} frame
 */
async function endOfLoading(frame) {
  const loaded = new Promise((resolve) => frame.addEventListener("load", () => resolve(true)));
  const isLost = () => fetchReport(shown, "html").then(() => false, () => true);
  let isOver = false;
  while (!isOver) {
    isOver = (await Promise.race([loaded, delay(checkMs)])) || !frame.isConnected || (await isLost());
  }
}

/** @param {string | null} id */
export async function showRunReport(id) {
  byId("run-report").hidden = id === null;
  byId("download-error").textContent = "";
  if (id === null) {
    byId("report-holder").replaceChildren();
    return;
  }
  shown = `runs/${id}`;
  const frame = html("iframe", "");
  frame.title = "Report";
  frame.sandbox.add("allow-same-origin");
  frame.src = reportAddress(shown, "html");
  byId("report-holder").replaceChildren(frame);
  await endOfLoading(frame);
  const page = frame.contentDocument;
  if (page?.URL === frame.src && page.contentType === "text/html") {
    const fit = () => frame.style.setProperty("height", `${page.documentElement.offsetHeight + 1}px`);
    new ResizeObserver(fit).observe(page.body);
  } else if (frame.isConnected) {
    byId("run-report").hidden = true;
    // Ctrl-C ends a run, which gives its verdict, and then ends the server. A server that goes on may drop a report.
    const error = await fetchReport(shown, "html").catch((reason) => reason);
    const remark = error instanceof Refusal ? `The report could not be shown: ${error.message}.` :
      "The server stopped before it gave the report of this run.";
    byId("run-remarks").append(frame.isConnected ? html("li", "", remark) : "");
  }
}

export function startRunReport() {
  const attempt = errorsIn("download-error");
  for (const format of ["html", "csv", "json"]) {
    onClick(`download-${format}`, () =>
      attempt(async () => download(await fetchReport(shown, format), `report.${format}`)));
  }
}
