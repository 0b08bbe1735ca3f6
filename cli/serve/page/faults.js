// Finds the place in the editor that an error or a warning is about.

/** @typedef {{line: number, column: number, length: number, file?: string}} Place `file` is one that the line names. */

/** @param {string} text */
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** @type {(lines: string[], line: number, word: string | undefined) => Place} */
function placeOfWord(lines, line, word) {
  const column = word ? (lines[line - 1] || "").search(new RegExp(`(?<!\\w)${escaped(word)}(?!\\w)`)) : -1;
  return { line, column: Math.max(0, column), length: word && column >= 0 ? word.length : 0 };
}

/**
 * @param {string} message It gives a place as "label:line", and then may quote a word.
 * @param {string[]} labels What the server may call the text.
 * @param {string} text
 * @returns {Place | undefined}
 */
export function placeOf(message, labels, text) {
  const lines = text.split("\n");
  const own = message.match(new RegExp(`(?:^| )(?:${labels.map(escaped).join("|")}):(\\d+)(?:[^']*'([^']+)')?`));
  if (own) {
    return placeOfWord(lines, Number(own[1]), own[2]);
  }
  // A reel file or a script is not in the editor, so the line that names it stands for it.
  for (const [index, line] of lines.entries()) {
    const names = line.trimStart().startsWith("#") ? [] : line.match(/(?<=["'])[^"']+\.[^"']+(?=["'])/g) || [];
    const file = names.find((name) => new RegExp(`(?:^|[ /])${escaped(name)}:`).test(message));
    if (file) {
      return { ...placeOfWord(lines, index + 1, file), file };
    }
  }
  return undefined;
}

/** @param {Place} place */
export const wayTo = ({ line, file }) => `Go to line ${line}${file ? `, which names ${file}` : ""}`;
