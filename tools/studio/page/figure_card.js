// The page that `view` writes, in a frame.

/** @type {{frame: HTMLIFrameElement, isLoaded: boolean} | undefined} */
let figure;
/** @type {{path: string, finding: Finding} | undefined} Waits for the frame. */
let pendingJump;

/** There, the frame is as tall as its controls, which would else scroll inside a scrolling page. */
const UPRIGHT_PHONE = matchMedia("(max-width: 760px) and (orientation: portrait)");

function listenToFigure() {
  UPRIGHT_PHONE.onchange = document.onfullscreenchange = updateFigure;
  addEventListener("message", ({ source, data }) => {
    if (source === figure?.frame.contentWindow && UPRIGHT_PHONE.matches)
      figure.frame.style.height = `${Number(data.height)}px`;
  });
}

function updateFigure() {
  if (!figure?.isLoaded) return;
  const { dataset, lang } = document.documentElement;
  const page = figure.frame.contentWindow;
  const grows = UPRIGHT_PHONE.matches && !document.fullscreenElement;
  if (!grows) figure.frame.style.height = "";
  page?.postMessage({ theme: dataset.theme, lang, grows }, "*");
  if (!page || !pendingJump || pendingJump.path !== shownItem()?.path) return;
  page.postMessage({ jump: pendingJump.finding }, "*");
  pendingJump = undefined;
  figure.frame.focus({ preventScroll: true });
}

/**
 * @param {Item} item
 * @param {Finding} finding
 */
function showOnFigure(item, finding) {
  pendingJump = { path: item.path, finding };
  work.askForFigure(item);
  updateFigure();
  box("figure").scrollIntoView({ block: UPRIGHT_PHONE.matches ? "start" : "center" });
}

/** @param {Blob} page */
function figureFrame(page) {
  if (figure) URL.revokeObjectURL(figure.frame.src);
  const frame = make("iframe", { title: tr("The figure"), allow: "fullscreen" });
  frame.sandbox.add("allow-scripts", "allow-downloads");
  frame.src = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  const made = { frame, isLoaded: false };
  figure = made;
  frame.onload = () => {
    made.isLoaded = true;
    updateFigure();
  };
  return frame;
}

/**
 * @param {Item} item
 * @param {Result | undefined} result
 */
function figureCard(item, result) {
  if (!hasFigure(item)) return [];
  const heading = make("header", {}, make("h2", {}, tr("The figure")));
  const page = result?.outputs.get("/out/view.html");
  if (page) {
    const frame = figureFrame(page);
    if (document.fullscreenEnabled)
      heading.append(actionButton(tr("Full screen"), () => frame.requestFullscreen(), "quiet"));
    return [heading, frame];
  }
  if (result)
    return [heading, aside(failureOf(result) || tr("It can be drawn once the errors are fixed."))];
  if (!waitsToBeAsked(item, "view") && !work.isStopped) return [heading, aside(tr("Drawing…"))];
  return [
    heading,
    !work.isStopped && aside(tr("The figure is large, so this takes time and memory.")),
    group(
      "buttons",
      actionButton(tr("Show the figure"), () => work.askForFigure(item)),
    ),
  ];
}
