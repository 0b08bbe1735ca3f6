// What outlasts a reload. A browser may refuse to store it, and the page then works without.

/** @type {(storage: Storage, key: string, value: unknown) => void} */
export function remember(storage, key, value) {
  try {
    storage.setItem(key, JSON.stringify(value));
  } catch (error) {
    console.warn(error);
  }
}

/** @type {(storage: Storage, key: string) => any} */
export const recall = (storage, key) => JSON.parse(storage.getItem(key) || "null");
