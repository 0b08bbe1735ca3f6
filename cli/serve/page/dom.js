// Small helpers for building the page. Text always goes in as text.

/**
 * The element with this id, which must be of this type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page lacks #${id}`);
  }
  return found;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/** @param {string} id That of a menu or a text field. */
export const field = (id) => /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(id));

/** @param {...string} ids */
export const valuesOf = (...ids) => ids.map((id) => field(id).value.trim());

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.append(...children);
  return element;
}

/** @type {(label: string, press: (button: HTMLElement) => void) => HTMLElement} */
export function button(label, press) {
  const element = html("button", "", label);
  element.addEventListener("click", () => press(element));
  return element;
}

/**
 * @param {string} heading
 * @param {string[]} cells
 */
export function tableRow(heading, cells) {
  const head = html("th", "", heading);
  head.scope = "row";
  return html("tr", "", head, ...cells.map((cell) => html("td", "", cell)));
}

/**
 * Animates the element, unless the user has asked for less motion.
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} milliseconds
 */
export async function move(element, frames, milliseconds) {
  if (milliseconds > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    await element.animate(frames, { duration: milliseconds, easing: "cubic-bezier(0.2, 0.6, 0.25, 1)" }).finished;
  }
}

export const finishAnimations = () => document.getAnimations().forEach((animation) => animation.finish());

/** @type {(id: string, handle: () => void) => void} */
export const onClick = (id, handle) => byId(id).addEventListener("click", handle);

/**
 * A button that is disabled in the usual way would lose the keyboard's focus.
 * @type {(id: string, isOffered: boolean) => void}
 */
export const offer = (id, isOffered) => byId(id).setAttribute("aria-disabled", String(!isOffered));

/** @type {(list: HTMLElement, lines: string[]) => void} */
export const fillList = (list, lines) => list.replaceChildren(...lines.map((line) => html("li", "", line)));

/** @type {(content: Blob, name: string) => void} */
export function download(content, name) {
  const link = html("a", "");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {(milliseconds: number) => Promise<void>} */
export const delay = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
