// Living in a frame of the studio, which has the title and the findings.

function isFramed() {
  return window.parent !== window;
}

/** @param {{theme?: "light" | "dark", lang?: string, jump?: Finding}} message */
function hearHost({ theme, lang, jump }) {
  if (theme) viewer.settings.theme = theme;
  if (lang && lang !== document.documentElement.lang) viewer.setLanguage(lang);
  if (jump) jumpOf(viewer.show, jump)?.();
}

function connectHost() {
  viewer.canvas.classList.add("framed");
  addEventListener("message", ({ source, data }) => source === parent && acting(hearHost)(data));
}
