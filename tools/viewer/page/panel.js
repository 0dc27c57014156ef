// The heading, and the tabs beside the stage.

/** @typedef {{id: string, title: string, badge?: HTMLElement, content: Node[]}} Tab */

/**
 * @param {Finding[]} findings
 * @param {Finding["severity"]} severity
 */
function countFindings(findings, severity) {
  const own = findings.filter((finding) => finding.severity === severity);
  return own.reduce((count, { more }) => count + 1 + (more ?? 0), 0);
}

/** @param {ModData} mod */
function verdictOf({ failure, findings, checked }) {
  const [errors, warnings] = [countFindings(findings, "error"), countFindings(findings, "warning")];
  if (errors) {
    const text = errors === 1 ? tr("1 error") : tr("{count} errors", { count: errors });
    return { tone: "fail", count: errors + warnings, text };
  }
  if (failure !== null) return { tone: "fail", count: 1, text: tr("Could not be judged") };
  if (warnings) {
    const text = warnings === 1 ? tr("1 warning") : tr("{count} warnings", { count: warnings });
    return { tone: "warn", count: warnings, text };
  }
  if (!checked) return { tone: "unjudged", count: 0, text: tr("Not checked") };
  return { tone: "ok", count: 0, text: tr("No faults found") };
}

/** @param {string} language */
function chooseLanguage(language) {
  viewer.settings.language = language;
  viewer.setLanguage(language);
  box("language").focus();
}

/** @param {ModData} mod */
function buildHeading(mod) {
  const { tone, text } = verdictOf(mod);
  const theme = () => (viewer.settings.theme = viewer.theme() === "dark" ? "light" : "dark");
  document.title = `${mod.name} - modref view`;
  box("heading").hidden = isFramed();
  box("heading").replaceChildren(
    make("h1", { id: "title", className: "cut", title: mod.name }, mod.name),
    make("span", { className: "file cut dim" }, mod.file === mod.name ? "" : mod.file),
    followText(make("span", { id: "updated", className: "hint", role: "status" }), () =>
      viewer.updatedAt
        ? tr("Updated at {time}", { time: viewer.updatedAt.toLocaleTimeString() })
        : "",
    ),
    button(text, () => (viewer.tab = "findings"), { id: "verdict", className: `badge ${tone}` }),
    languageButton(acting(chooseLanguage)),
    iconButton("theme", tr("Light or dark"), theme, "theme"),
    iconButton("keys", tr("Keys and gestures"), showHelp, "show-help"),
  );
}

function modsContent() {
  const { mods } = viewer;
  const rows = mods.map((mod) => {
    const { tone, text } = verdictOf(mod);
    return tickRow(
      { name: "mod" },
      { get: () => viewer.show.mod === mod, set: () => viewer.chooseMod(mod) },
      nameSpan(mod.name, hintSpan(mod.file === mod.name ? "" : mod.file)),
      make("span", { className: `badge ${tone}` }, text),
    );
  });
  return [make("section", {}, rowList("mods", rows))];
}

/**
 * @param {Show} show
 * @returns {Tab[]} Those that have something in them.
 */
function tabsOf(show) {
  const { tone, count } = verdictOf(show.mod);
  const badge = count ? make("span", { className: `badge ${tone}` }, `${count}`) : undefined;
  const isDrawn = show.mod.variants.length > 0;
  return [
    { id: "mods", title: tr("Mods"), content: viewer.mods.length > 1 ? modsContent() : [] },
    {
      id: "findings",
      title: tr("Findings"),
      badge,
      content: isFramed() && isDrawn ? [] : findingsContent(show),
    },
    { id: "figure", title: tr("Figure"), content: isDrawn ? figureContent(show) : [] },
    { id: "motions", title: tr("Motions"), content: motionsContent(show) },
    { id: "display", title: tr("Display"), content: isDrawn ? displayContent(show) : [] },
  ].filter(({ content }) => content.length);
}

/**
 * The tabs that a visitor most likely came for, in that order.
 * @param {Show} show
 */
function likelyTabs({ mod, outfits }) {
  const { groups, parameters, drivers } = outfits.mod.data;
  const hasOptions = groups.length + parameters.length + drivers.length > 0;
  return ["mods", ...(verdictOf(mod).count ? ["findings"] : []), hasOptions ? "figure" : "motions"];
}

/**
 * @param {Tab} tab
 * @param {Tab[]} tabs
 */
function tabButton(tab, tabs) {
  const made = button(tab.title, () => (viewer.tab = tab.id), { id: `tab-${tab.id}`, role: "tab" });
  made.append(tab.badge ?? "");
  made.setAttribute("aria-controls", `${tab.id}-panel`);
  made.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const next = box(`tab-${tabs[(tabs.indexOf(tab) + by + tabs.length) % tabs.length].id}`);
    next.focus();
    next.click();
  };
  return follow(made, () => {
    made.ariaSelected = `${viewer.tab === tab.id}`;
    made.tabIndex = viewer.tab === tab.id ? 0 : -1;
  });
}

/** @param {Show} show */
function buildPanel(show) {
  const tabs = tabsOf(show);
  const ids = tabs.map(({ id }) => id);
  viewer.tab = [viewer.tab, ...likelyTabs(show)].find((id) => ids.includes(id)) ?? ids[0];
  box("panel").replaceChildren(
    make("div", { role: "tablist" }, ...tabs.map((tab) => tabButton(tab, tabs))),
    ...tabs.map(({ id, title, content }) =>
      follow(
        make("div", { id: `${id}-panel`, role: "tabpanel", ariaLabel: title }, ...content),
        (panel) => (panel.hidden = viewer.tab !== id),
      ),
    ),
  );
}

/**
 * Builds everything anew, for another mod, version or language. The focus and the scrolling stay.
 * @param {Show} show
 */
function buildPage(show) {
  const openPanel = () => box("panel").querySelector('[role="tabpanel"]:not([hidden])');
  const controls = () => [...(openPanel()?.querySelectorAll("input, button") ?? [])];
  const active = document.activeElement;
  const [position, scrolled] = [active ? controls().indexOf(active) : -1, openPanel()?.scrollTop];
  followers.clear();
  buildHeading(show.mod);
  buildStage(show);
  buildTransport(show);
  buildPanel(show);
  viewer.update();
  if (scrolled) openPanel()?.scrollTo(0, scrolled);
  const focused = controls()[position] ?? document.getElementById(active?.id ?? "");
  if (focused instanceof HTMLElement && document.hasFocus()) focused.focus({ preventScroll: true });
}
