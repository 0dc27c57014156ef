// Reading what the page holds, and what the browser remembers of it.

/** @returns {ModData[]} */
function readMods() {
  return [...document.querySelectorAll("script.mod")].map((mod) =>
    JSON.parse(mod.textContent ?? ""),
  );
}

/** @param {BlobNumber | null} number An absent array reads as an empty one. */
function readBlob(number) {
  const text = number === null ? "" : document.getElementsByClassName("blob")[number].textContent;
  const characters = atob(text ?? "");
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes.buffer;
}

const MEMORY_PREFIX = "modref-view/1/";

/**
 * What was remembered under a key, as long as it began from the same defaults: a page written with
 * other flags, or for a changed list of choices, starts afresh.
 * @template {object} T
 * @param {string} key
 * @param {T} defaults
 * @returns {{values: T, save: () => void}}
 */
function remembered(key, defaults) {
  const origin = JSON.stringify(defaults);
  const values = structuredClone(defaults);
  withStorage((storage) => {
    const stored = JSON.parse(storage.getItem(MEMORY_PREFIX + key) ?? "{}");
    if (stored.origin === origin) Object.assign(values, stored.values);
  });
  const save = () =>
    withStorage((storage) =>
      storage.setItem(MEMORY_PREFIX + key, JSON.stringify({ origin, values })),
    );
  return { values, save };
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch (error) {
    console.warn("Choices are not remembered:", error);
  }
}
