// Every visible string goes through tr, with the English text as its key.

/** @type {Map<string, string>} The entries of the current language. Empty for English. */
const translations = new Map();

/**
 * @param {string} english
 * @param {Record<string, string | number>} [values] One for each {name} in the text.
 */
function tr(english, values = {}) {
  const text = translations.get(english) ?? english;
  return text.replace(/\{(\w+)\}/g, (whole, name) => `${values[name] ?? whole}`);
}

/** @param {string} english Text of a report, such as advice. It stays as it is without an entry. */
function trReported(english) {
  return translations.get(english) ?? english;
}
