// Reading what the page holds.

/** @typedef {{mods: string[], blobs: string[]}} PageData As JSON and as Base64. */

/** @type {PageData} */
const pageData = { mods: [], blobs: [] };

/** @type {Omit<ModData, "id" | "name" | "file" | "findings">} What an unreadable mod lacks. */
const EMPTY_MOD = {
  failure: null,
  look: { azimuth: 0, elevation: 0, textures: true, bones: true, allVariants: false },
  figures: [],
  variants: [],
  selections: [],
  motions: [],
  firstMotion: 0,
  checked: false,
  places: [],
  faults: [],
  translations: [],
};

/**
 * @param {ParentNode} page
 * @returns {PageData}
 */
function dataOf(page) {
  /** @param {string} selector */
  const texts = (selector) =>
    [...page.querySelectorAll(selector)].map((script) => script.textContent ?? "");
  return { mods: texts("script.mod"), blobs: texts("script.blob") };
}

/** @returns {ModData[]} */
function readMods() {
  const mods = pageData.mods.map((text) => ({ ...EMPTY_MOD, ...JSON.parse(text) }));
  for (const { translations } of mods) learnReported(translations);
  return mods;
}

/** @param {BlobNumber | null} number An absent array reads as an empty one. */
function readBlob(number) {
  const characters = atob(number === null ? "" : pageData.blobs[number]);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes.buffer;
}

/**
 * The names, with a number after those that repeat an earlier one.
 * @param {string[]} names
 */
function distinctNames(names) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return names.map((name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count === 1 ? name : `${name} (${count})`;
  });
}
