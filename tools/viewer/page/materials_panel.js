// The values that a package's overrides and drivers give its materials, as they are now.

/**
 * @param {HTMLElement} output
 * @param {MaterialValue} now
 */
function showMaterialValue(output, { kind, value }) {
  const numbers = value.map((number) => number.toFixed(2)).join(" ");
  const text = kind !== "keyword" ? numbers : value[0] ? tr("on") : tr("off");
  if (output.textContent === text) return;
  const swatch = make("i", { className: "swatch" });
  swatch.style.background = `rgb(${value.slice(0, 3).map((part) => 255 * part)})`;
  output.replaceChildren(kind === "color" ? swatch : "", text);
}

/**
 * @param {Outfit} outfit
 * @param {Worn} worn
 * @param {Part} part
 */
function materialRows(outfit, worn, part) {
  const rows = materialValues(outfit, worn, part).map((value, index) => {
    const name = make("code", { className: isDrawn(value) ? "" : "dim" }, value.name);
    const update = (/** @type {HTMLElement} */ output) =>
      viewer.tab === "figure" &&
      showMaterialValue(output, materialValues(outfit, worn, part)[index]);
    return row(name, follow(make("output", { ariaLive: "off" }), update, true));
  });
  const title = tr("{mesh}, material {number}", {
    mesh: worn.mesh.data.name,
    number: worn.parts.indexOf(part),
  });
  return rows.length ? [make("div", {}, make("h3", {}, title), ...rows)] : [];
}

/** @param {Show} show */
function setsMaterials({ mod, outfits }) {
  const meshes = mod.figures.flatMap(({ actors }) => actors.flatMap((actor) => actor.meshes));
  const bindings = outfits.mod.data.drivers.flatMap((driver) => driver.bindings);
  return (
    meshes.some(({ overrides }) => overrides?.flat().length) ||
    bindings.some(({ kind }) => kind !== "morph")
  );
}

/** @param {Show} show */
function materialsSection(show) {
  const outfit = show.outfits.mod;
  const content = () => {
    const blocks = show
      .panes()
      .flatMap(({ figure, isBaseline }) => (isBaseline ? [] : figure.wornMeshes()))
      .flatMap((worn) => worn.parts.flatMap((part) => materialRows(outfit, worn, part)));
    const hint = tr(
      "Tint and emission colours are drawn, roughly. The rest needs the game's shaders.",
    );
    const note = make("p", { className: "hint" }, hint);
    return blocks.length ? [section(tr("Materials"), ...blocks, note)] : [];
  };
  const driving = () =>
    outfit.drivers.map(({ state, hasPlayed }) => [state === "stopped", hasPlayed]);
  return followContent(
    make("div", { id: "materials" }),
    () => [outfit.choices, show.shown, driving()],
    content,
  );
}
