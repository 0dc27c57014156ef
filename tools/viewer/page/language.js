// Every visible string goes through tr, with the English text as its key. See docs/languages.md.

/** @type {Map<string, string>} The entries of the current language. Empty for English. */
const translations = new Map();
/** @type {Map<string, string>} The Chinese for the text of reports, which the C code makes. */
const reportedInChinese = new Map();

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
  return (isChinese() && reportedInChinese.get(english)) || english;
}

/** @param {[string, string][]} pairs */
function learnReported(pairs) {
  for (const [english, chinese] of pairs) reportedInChinese.set(english, chinese);
}

function isChinese() {
  return document.documentElement.lang === "zh-CN";
}

/** @param {string} language Such as the browser's. Any but Chinese gives English. */
function useLanguage(language) {
  document.documentElement.lang = /^zh\b/i.test(language) ? "zh-CN" : "en";
  translations.clear();
  const entries = isChinese() ? JSON.parse(box("chinese").textContent ?? "") : [];
  for (const [english, chinese] of entries) translations.set(english, chinese);
}

/**
 * It names the other language in that language, for those who cannot read this one.
 * @param {(language: string) => void} choose
 */
function languageButton(choose) {
  const [lang, name] = isChinese() ? ["en", "English"] : ["zh-CN", "中文"];
  const onclick = () => choose(lang);
  return make("button", { id: "language", className: "quiet", lang, onclick }, name);
}
