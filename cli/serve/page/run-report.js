// The report of a finished run, and its downloads.

import { fetchReport, reportAddress } from "./api.js";
import { serverGone } from "./connection.js";
import { byId, download, html, onClick } from "./dom.js";
import { errorsIn } from "./stale.js";

let shown = "";

/** @param {string | null} id */
export function showRunReport(id) {
  byId("run-report").hidden = id === null;
  byId("download-error").textContent = "";
  if (id === null) {
    return;
  }
  shown = `runs/${id}`;
  const frame = html("iframe", "");
  frame.title = "Report";
  frame.sandbox.add("allow-same-origin");
  frame.src = reportAddress(shown, "html");
  frame.addEventListener("load", () => {
    const page = frame.contentDocument;
    if (page?.contentType === "text/html") {
      const fit = () => frame.style.setProperty("height", `${page.documentElement.offsetHeight + 1}px`);
      new ResizeObserver(fit).observe(page.body);
    } else {
      // Ctrl-C ends a run, which gives its verdict, and then ends the server.
      byId("run-report").hidden = true;
      byId("run-remarks").append(html("li", "", "The server stopped before it gave the report of this run."));
      serverGone();
    }
  });
  byId("report-holder").replaceChildren(frame);
}

export function startRunReport() {
  const attempt = errorsIn("download-error");
  for (const format of ["html", "csv", "json"]) {
    onClick(`download-${format}`, () =>
      attempt(async () => download(await fetchReport(shown, format), `report.${format}`)));
  }
}
