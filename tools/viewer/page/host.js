// Living in a frame of the studio, which has the title and the findings.

function isFramed() {
  return window.parent !== window;
}

/** @param {{theme?: "light" | "dark", lang?: string, grows?: boolean, jump?: Finding}} message */
function hearHost({ theme, lang, grows, jump }) {
  if (grows !== undefined) document.body.classList.toggle("growing", grows);
  if (theme) viewer.settings.theme = theme;
  if (lang && lang !== document.documentElement.lang) viewer.setLanguage(lang);
  // Nothing is observed in a frame that is out of sight.
  tellHeight();
  if (jump) jumpOf(viewer.show, jump)?.();
}

function tellHeight() {
  if (document.body.classList.contains("growing"))
    parent.postMessage({ height: document.body.offsetHeight }, "*");
}

function connectHost() {
  viewer.canvas.classList.add("framed");
  new ResizeObserver(tellHeight).observe(document.body);
  addEventListener("message", ({ source, data }) => source === parent && acting(hearHost)(data));
}
