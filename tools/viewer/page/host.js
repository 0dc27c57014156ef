// Living in a frame of the studio, which has the title and the findings.

function isFramed() {
  return window.parent !== window;
}

/**
 * A page on a web server tells only its own site.
 * @param {object} message
 */
function tellParent(message) {
  parent.postMessage(message, location.protocol.startsWith("http") ? location.origin : "*");
}

/** @param {{theme?: "light" | "dark", lang?: string, jump?: Finding}} message */
function hearHost({ theme, lang, jump }) {
  if (theme) viewer.settings.theme = theme;
  if (lang && lang !== document.documentElement.lang) viewer.setLanguage(lang);
  if (jump) jumpOf(viewer.show, jump)?.();
}

function connectHost() {
  const { show } = viewer;
  const placed = show.mod.findings.filter((finding) => jumpOf(show, finding));
  addEventListener("message", ({ source, data }) => source === parent && acting(hearHost)(data));
  viewer.canvas.classList.add("framed");
  const places = placed.map(({ rule, message }) => ({ rule, message }));
  tellParent({ viewer: "ready", places });
}
