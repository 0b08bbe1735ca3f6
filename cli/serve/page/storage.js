// What outlasts a reload. A browser may refuse any use of its storage, and the page then works without.

export let followedPath = "";

/** @param {string} path Servers that follow different files share an address, but must not share what is kept. */
export function keepFor(path) {
  followedPath = path;
}

/** @param {string} name */
export const storageKey = (name) => `${name} ${followedPath}`;

/**
 * A value that is kept for this tab.
 * @template T
 */
export class Kept {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @returns {T | undefined} */
  read() {
    try {
      const json = sessionStorage.getItem(storageKey(this.name));
      return json === null ? undefined : JSON.parse(json);
    } catch {
      return undefined;
    }
  }

  /** @param {T} value */
  write(value) {
    try {
      sessionStorage.removeItem(storageKey(this.name));
      sessionStorage.setItem(storageKey(this.name), JSON.stringify(value));
    } catch (error) {
      console.warn(error);
    }
  }
}
