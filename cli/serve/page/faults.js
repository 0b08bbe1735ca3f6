// Finds the place in the editor that an error or a warning is about.

/** @typedef {{line: number, column: number, length: number, file?: string}} Place `file` is one that the line names. */

/** @param {string} text */
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** @type {(lines: string[], line: number, word: string | undefined) => Place} */
function placeOfWord(lines, line, word = "") {
  // A whole name in quotes is a better match than the same word within another name.
  const column = [`(?<=")${escaped(word)}(?=")`, `(?<!\\w)${escaped(word)}(?!\\w)`]
    .map((pattern) => (lines[line - 1] || "").search(pattern)).find((place) => word && place >= 0);
  return { line, column: column ?? 0, length: column === undefined ? 0 : word.length };
}

/**
 * @param {string} message It gives a place as "label:line", and then may quote a word.
 * @param {string[]} labels What the server may call the text.
 * @param {string} text
 * @returns {Place | undefined}
 */
export function placeOf(message, labels, text) {
  const lines = text.split("\n");
  // What the TOML parser expected is not the fault, even if the line has it elsewhere.
  const own = message.replace(/expected .*, saw/, "")
    .match(new RegExp(`(?:^| )(?:${labels.map(escaped).join("|")}):(\\d+)(?:.*?\\B'(.+?)'(?!\\w))?`));
  if (own) {
    return placeOfWord(lines, Number(own[1]), own[2]);
  }
  // A reel file or a script is not in the editor, so the line that names it stands for it.
  for (const [index, line] of lines.entries()) {
    const names = line.trimStart().startsWith("#") ? [] : [...line.split("\""), ...line.split("'")];
    const file = names.find((name) => name.includes(".") && new RegExp(`(?:^|[ /])${escaped(name)}:`).test(message));
    if (file) {
      return { ...placeOfWord(lines, index + 1, file), file };
    }
  }
  return undefined;
}

/** @param {Place} place */
export const wayTo = ({ line, file }) => `Go to line ${line}${file ? `, which names ${file}` : ""}`;
