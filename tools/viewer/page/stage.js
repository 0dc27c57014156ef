// The stage: a pane for each figure, with its label, and the canvas under them.

/**
 * The number of columns with which the figures come out largest.
 * @param {number} count
 * @param {Framing} framing
 */
function paneColumns(count, framing) {
  const { clientWidth, clientHeight } = box("stage");
  let best = { columns: 1, size: 0 };
  for (let columns = count; columns >= 1; columns--) {
    const height = clientHeight / Math.ceil(count / columns);
    const size = height / fittingDistance(framing, 0, height / (clientWidth / columns));
    // Side by side compares best, so another row has to gain something.
    if (size > 1.15 * best.size) best = { columns, size };
  }
  return best.columns;
}

/** @param {Pane} pane */
function paneLabel({ name, isBaseline }) {
  if (!isBaseline) return name;
  if (isFramed() || name === "original" || name === "vanilla") return tr("Original");
  return name === "baseline" ? tr("Baseline") : tr("Baseline: {name}", { name });
}

/**
 * Why a pane has no figure in it, if it has none.
 * @param {Show} show
 * @param {Pane} pane
 */
function paneMessage(show, pane) {
  const { figure } = pane;
  if (!figure.outfit.isLegal()) return clashMessage(figure.outfit);
  if (!figure.hasTriangles()) {
    return figure.data.package
      ? tr("It has no mesh of its own. The game's meshes are drawn only from a rig.")
      : tr("It has no mesh, only bones.");
  }
  if (!figure.wornMeshes().length) return tr("These options show no mesh of the package.");
  return show.drawnMeshes(pane).length || show.look.bones ? "" : tr("Its meshes are hidden.");
}

/**
 * @param {Show} show
 * @param {Pane} pane
 */
function paneElement(show, pane) {
  const message = followText(make("p", { className: "message" }), () => paneMessage(show, pane));
  const view = make("div", { className: "view" }, message);
  if (pane.place) {
    const legend = [make("i", {}), tr("at fault")];
    if (pane.place.bone !== undefined) legend.push(make("b", {}), tr("its bone"));
    view.append(make("div", { className: "legend" }, ...legend));
  }
  const label = make("div", { className: "label" }, longName(paneLabel(pane)));
  return make("div", { className: "pane" }, label, view);
}

function stageNotice() {
  const { show, renderer, mishap } = viewer;
  if (mishap) return mishap;
  if (!show.mod.variants.length) return tr("There is nothing to draw. The findings say why.");
  if (!renderer) return tr("This browser has no WebGL2 to draw with.");
  return show.shown.includes(true) ? "" : tr("Nothing is ticked. Tick what to show under Figure.");
}

/** @param {Show} show */
function buildStage(show) {
  const panes = () => show.panes();
  viewer.canvas.ariaLabel = tr("The figure. W, A, S and D turn it.");
  followContent(
    box("panes"),
    () => panes().map((pane) => [pane.name, pane.isBaseline, pane.place !== null]),
    () => panes().map((pane) => paneElement(show, pane)),
  );
  followText(box("notice"), stageNotice);
  box("tools").hidden = !show.mod.variants.length;
  box("tools").replaceChildren(
    toggleButton("bones", tr("Bones"), switchOf(show.look, "bones")),
    iconButton("camera", tr("Save a screenshot"), saveScreenshot),
    iconButton("frame", tr("Reset the camera"), () => viewer.resetCamera(), "reset"),
  );
}

/**
 * @param {string} selector Of one element in each pane.
 * @returns {Area[]}
 */
function paneAreas(selector) {
  const { canvas } = viewer;
  const whole = canvas.getBoundingClientRect();
  const scale = canvas.width / whole.width;
  return [...box("panes").querySelectorAll(selector)].map((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return {
      left: Math.round(scale * (left - whole.left)),
      top: Math.round(scale * (top - whole.top)),
      width: Math.round(scale * width),
      height: Math.round(scale * height),
    };
  });
}

/** Three pixels to a point would cost a phone twice as much, and gain nothing to the eye. */
const pixelRatio = () => Math.min(devicePixelRatio, 2);

function drawStage() {
  const { canvas, show, renderer } = viewer;
  const width = Math.round(canvas.clientWidth * pixelRatio());
  const height = Math.round(canvas.clientHeight * pixelRatio());
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const panes = show.panes();
  const columns = paneColumns(panes.length, show.pose());
  box("panes").style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
  const views = paneAreas(".view").map((area, i) => ({ pane: panes[i], area }));
  renderer?.draw(views, show, viewer.theme());
}

/** The stage with its labels. */
function stagePicture() {
  drawStage();
  const { width, height } = viewer.canvas;
  const copy = make("canvas", { width, height });
  const context = copy.getContext("2d");
  if (!context) return copy;
  const style = getComputedStyle(document.body);
  const panes = viewer.show.panes();
  context.fillStyle = style.getPropertyValue("--stage");
  context.fillRect(0, 0, width, height);
  context.drawImage(viewer.canvas, 0, 0);
  context.font = `600 ${13 * pixelRatio()}px ${style.fontFamily}`;
  context.fillStyle = style.color;
  context.textBaseline = "middle";
  paneAreas(".long-name").forEach((area, i) =>
    context.fillText(paneLabel(panes[i]), area.left, area.top + area.height / 2, area.width),
  );
  return copy;
}

function saveScreenshot() {
  const { mod, motionNames, motion, time } = viewer.show;
  const download = `${mod.name}-${motionNames[motion] ?? "rest"}-${time.toFixed(2)}.png`;
  make("a", { href: stagePicture().toDataURL(), download }).click();
}
