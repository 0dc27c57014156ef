// What the browser remembers between visits. A page inside the studio remembers nothing.

const MEMORY_PREFIX = "modref-view/2/";

/**
 * @param {string} key
 * @param {unknown} [origin] A value that was stored with another origin is not given.
 */
function recall(key, origin = null) {
  const text = withStorage((storage) => storage.getItem(MEMORY_PREFIX + key));
  const stored = JSON.parse(text ?? "{}");
  return JSON.stringify(stored.origin) === JSON.stringify(origin) ? stored.value : undefined;
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {unknown} [origin]
 */
function remember(key, value, origin = null) {
  withStorage((storage) => storage.setItem(MEMORY_PREFIX + key, JSON.stringify({ origin, value })));
}

/**
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return isFramed() ? undefined : use(localStorage);
  } catch (error) {
    console.warn("Choices are not remembered:", error);
  }
}
