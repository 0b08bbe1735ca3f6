// What outlasts a reload. A browser may refuse any use of its storage, and the page then works without.

/** @typedef {"localStorage" | "sessionStorage"} StorageName */

/** @type {(storage: StorageName, key: string, value: unknown) => void} */
export function remember(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch (error) {
    console.warn(error);
  }
}

/** @type {(storage: StorageName, key: string) => any} */
export function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) || "null");
  } catch {
    return null;
  }
}
