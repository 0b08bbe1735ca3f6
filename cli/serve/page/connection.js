// The banner that stands for as long as the server does not answer.

import { byId, delay, html } from "./dom.js";
import { shellWord } from "./format.js";

const retryMs = 500;

const banner = byId("server-error");
const returns = new EventTarget();

/** @type {string[]} */
let fileOptions = [];

export class ServerGone extends Error {}

/** @param {import("./api.js").FollowedFile | null} file The page can carry on only with a server that follows it. */
export function expectFile(file) {
  fileOptions = file === null ? [] :
    ["--game", file.absolute_path, ...file.encodings.flatMap((encoding) => ["--encoding", encoding])];
}

async function awaitServer() {
  const command = ["simulate", "serve", ...fileOptions, "--port", location.port || "80"].map(shellWord).join(" ");
  banner.append("The server does not answer. Start it again with: ", html("code", "", command));
  do {
    await delay(retryMs);
  } while (!(await fetch("icon.svg", { method: "HEAD" }).catch(() => null))?.ok);
  banner.textContent = "";
  returns.dispatchEvent(new Event("return"));
}

/** Raises the banner, and gives the error to throw. */
export function serverGone() {
  if (banner.textContent === "") {
    awaitServer();
  }
  return new ServerGone();
}

/** @param {() => void} listen */
export const onServerReturn = (listen) => returns.addEventListener("return", listen);
