// The tab that says how figures are drawn.

/**
 * @param {Show} show
 * @param {Pane} pane
 */
function meshRows(show, pane) {
  const { hidden } = show;
  const worn = new Set(pane.figure.wornMeshes().map(({ mesh }) => mesh));
  return show
    .namedMeshes(pane)
    .filter(({ mesh }) => worn.has(mesh))
    .map(({ name, key }) => {
      /** @param {boolean} on */
      const set = (on) => (on ? hidden.delete(key) : hidden.add(key));
      return tickRow({}, { get: () => !hidden.has(key), set }, nameSpan(name));
    });
}

/** @param {Show} show */
function displayContent(show) {
  const { look } = show;
  const switches = [
    tickRow({ id: "meshes" }, switchOf(look, "meshes"), tr("Meshes")),
    tickRow({ id: "textures" }, switchOf(look, "textures"), tr("Textures")),
    tickRow({ id: "bones" }, switchOf(look, "bones"), tr("Bones")),
    tickRow({ id: "floor" }, switchOf(look, "floor"), tr("Floor")),
    tickRow({ id: "invert" }, switchOf(viewer.settings, "invert"), tr("Invert dragging")),
  ];
  const meshes = followContent(
    make("section", { id: "mesh-list" }),
    () => show.panes().map((pane) => [paneLabel(pane), pane.figure.outfit.choices]),
    () => [
      make("h2", {}, tr("Single meshes")),
      ...show
        .panes()
        .flatMap((pane) => [make("h3", {}, paneLabel(pane)), rowList("", meshRows(show, pane))]),
    ],
  );
  const screenshot = button(tr("Save a screenshot"), saveScreenshot, { id: "screenshot" });
  return [section(tr("Show"), rowList("", switches), screenshot), meshes];
}
