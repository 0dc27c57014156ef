// What the page and its worker say to each other. Only the type checker reads this file.

/**
 * @typedef {object} Call
 * @property {"main" | "studio_sort" | "studio_extract" | "studio_text"} entry See studio.h.
 * @property {string[]} words Its arguments. Outputs go below /out.
 * @property {[number, number]} [range] Textures outside these bytes of the package are taken to decode.
 */

/**
 * @typedef {object} Order
 * @property {Call} call
 * @property {number} memory The most bytes of outputs.
 * @property {Map<string, Blob>} [files] The current folder, if it has changed.
 * @property {WebAssembly.Module} program
 */

/**
 * @typedef {object} Outcome
 * @property {string} printed Standard output: one JSON object a line.
 * @property {[string, string][]} [translations] The Chinese for the text of those reports.
 * @property {Map<string, Blob>} outputs By path.
 * @property {"memory" | "unreadable" | "crash" | "cancelled"} [trouble]
 * @property {string} [detail] The unreadable file, or the browser's words.
 * @property {boolean} [isWorn] The call used much memory, which the worker may still hold.
 */

/** @typedef {{share?: number, bytesRead?: number}} Progress */
/** @typedef {{outcome: Outcome} | Progress} Reply */
