// The banner that stands for as long as the server does not answer.

import { byId, delay } from "./dom.js";

const retryMs = 500;

const banner = byId("server-error");
const returns = new EventTarget();

export class ServerGone extends Error {}

async function awaitServer() {
  banner.textContent = "The server does not answer. Start it again with: simulate serve";
  do {
    await delay(retryMs);
  } while (!(await fetch("icon.svg", { method: "HEAD" }).catch(() => null)));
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
