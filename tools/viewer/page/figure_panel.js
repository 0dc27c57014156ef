// The tab that chooses what is on the stage: variants or resources, and a package's options.

/** @param {Show} show */
function resourcesOnPage({ mod }) {
  return mod.variants.map(({ figure }) => mod.figures[figure].resource);
}

/**
 * @param {Show} show
 * @param {number} index
 */
function variantRow(show, index) {
  const worst = show.mod.faults.find(({ variant }) => variant === index)?.severity;
  return tickRow(
    {},
    {
      get: () => show.shown[index],
      set: (on) => show.chooseVariants(show.shown.map((was, i) => (i === index ? on : was))),
    },
    nameSpan(show.variantNames[index]),
    worst ? severityBadge(worst) : "",
  );
}

/** @param {Show} show */
function variantsSection(show) {
  const { variants } = show.mod;
  const onPage = resourcesOnPage(show);
  const title = onPage[0] !== null ? tr("Resources") : tr("Variants");
  const heading = row(make("h2", {}, title));
  /** @param {boolean} on */
  const tickAll = (on) => show.chooseVariants(variants.map(() => on));
  if (variants.length > 2) {
    heading.append(
      button(tr("All"), () => tickAll(true), { id: "all-variants", className: "link" }),
      button(tr("None"), () => tickAll(false), { id: "no-variants", className: "link" }),
    );
  }
  const rows = variants.map((_, i) => variantRow(show, i));
  const isChoice = variants.length > 1 || onPage[0] !== null;
  const made = make("section", {}, ...(isChoice ? [heading, rowList("variants", rows)] : []));
  const resources = new Set(show.outfits.mod.data.components.map(({ resource }) => resource));
  const names = [...resources].filter((resource) => !onPage.includes(resource)).join(", ");
  if (names) {
    const text = tr("Not on this page: {names}. Choose one with --resource.", { names });
    made.append(make("p", { className: "hint" }, text));
  }
  if (variants.some(({ baseline }) => baseline !== null)) {
    const state = switchOf(show.look, "baseline");
    const label = isFramed() ? tr("Beside the original") : tr("Beside the baseline");
    made.append(rowList("", [tickRow({ id: "baseline" }, state, label)]));
  }
  return made.childElementCount ? [made] : [];
}

/** @param {Show} show */
function figureContent(show) {
  const { mod, baseline } = show.outfits;
  const ofBaseline = outfitSections(show, baseline);
  const fold = make(
    "details",
    {},
    make("summary", {}, tr("Options of the baseline")),
    ...ofBaseline,
  );
  return [
    ...variantsSection(show),
    ...outfitSections(show, mod),
    ...(ofBaseline.length ? [make("section", {}, fold)] : []),
    ...(setsMaterials(show) ? [materialsSection(show)] : []),
  ];
}
