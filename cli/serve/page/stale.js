// Whatever the page shows as a result or an error is for certain inputs, and is stale while they are different.

import { ServerGone } from "./connection.js";
import { byId, messageOf } from "./dom.js";

/** @typedef {() => unknown[]} Inputs It reads them as they are now. */

const changes = new EventTarget();

/** The user's own changes to a field are noticed without this call. */
export const inputsChanged = () => changes.dispatchEvent(new Event("change"));
document.addEventListener("input", inputsChanged);
document.addEventListener("change", inputsChanged);

/** @param {() => void} listen */
export const onInputsChange = (listen) => changes.addEventListener("change", listen);

/**
 * Gives a function to call with a result's inputs whenever the result is shown.
 * @param {Inputs} inputs
 * @param {(isStale: boolean) => void} mark
 * @returns {(used: unknown[]) => void}
 */
export function watchResult(inputs, mark) {
  /** @type {unknown[]} */
  let shownFor = [];
  function update() {
    const now = inputs();
    mark(shownFor.some((input, place) => input !== now[place]));
  }
  onInputsChange(update);
  return (used) => {
    shownFor = used;
    update();
  };
}

/** @type {(...ids: string[]) => (isStale: boolean) => void} */
export const dim = (...ids) => (isStale) => ids.forEach((id) => byId(id).classList.toggle("stale", isStale));

/**
 * Gives a function that does some work. If that fails, the element says why until the next try or a change of inputs.
 * @param {string} id
 * @param {Inputs} inputs
 * @returns {(work: () => Promise<unknown>) => Promise<void>}
 */
export function errorsIn(id, inputs = () => []) {
  const alert = byId(id);
  const shownFor = watchResult(inputs, (isStale) => isStale && alert.replaceChildren());
  return async (work) => {
    alert.replaceChildren();
    try {
      await work();
    } catch (error) {
      // A lost server has a banner of its own.
      alert.textContent = error instanceof ServerGone ? "" : messageOf(error);
      shownFor(inputs());
    }
  };
}
