// The banner that stands for as long as the server does not answer.

import { byId, delay, html } from "./dom.js";
import { shellWord } from "./format.js";

const retryMs = 500;

const banner = byId("server-error");
const returns = new EventTarget();

let gameOption = "";

export class ServerGone extends Error {}

/** @param {string} path The page can carry on only with a server that follows the same file. */
export function expectFile(path) {
  gameOption = path && ` --game ${shellWord(path)}`;
}

async function awaitServer() {
  banner.append("The server does not answer. Start it again with: ",
    html("code", "", `simulate serve${gameOption} --port ${location.port || 80}`));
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
