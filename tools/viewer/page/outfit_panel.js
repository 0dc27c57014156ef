// The controls of a package: options, sliders and drivers.

/** @typedef {{element: HTMLElement, update: () => void}} Row */

/** @type {Row[]} */
let outfitRows = [];

/**
 * @param {string} name
 * @param {HTMLElement[]} controls
 */
function labelledRow(name, ...controls) {
  return make("label", { className: "row" }, make("span", {}, name), ...controls);
}

/**
 * @param {Outfit} outfit
 * @param {number} index
 * @returns {Row}
 */
function optionRow(outfit, index) {
  const group = outfit.data.groups[index];
  const select = make("select", {}, ...group.choices.map((name) => make("option", {}, name)));
  select.selectedIndex = outfit.saved.choices[index];
  select.onchange = acting(() => {
    outfit.choose(index, select.selectedIndex);
    viewer.show.finding = null;
  });
  return {
    element: labelledRow(group.name, select),
    update: () => (select.disabled = outfit.effective[index] === null),
  };
}

/**
 * @param {Outfit} outfit
 * @returns {Row}
 */
function constraintRow(outfit) {
  const element = make(
    "p",
    { className: "illegal" },
    "The package's constraints forbid this combination.",
  );
  return { element, update: () => (element.hidden = outfit.isLegal()) };
}

/**
 * @param {Outfit} outfit
 * @param {number} index
 * @returns {Row}
 */
function sliderRow(outfit, index) {
  const { name, min, max, step, when } = outfit.data.parameters[index];
  const slider = make("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}` });
  const tick = make("output", {});
  slider.value = `${outfit.saved.ticks[index]}`;
  slider.oninput = acting(() => (outfit.saved.ticks[index] = slider.valueAsNumber));
  const update = () => {
    slider.disabled = !outfit.holds(when);
    tick.value = `${outfit.ticks()[index]}`;
  };
  return { element: labelledRow(name, slider, tick), update };
}

/**
 * @param {Driver} driver
 * @returns {Row}
 */
function driverRow(driver) {
  const state = make("output", {});
  const speed = make("input", {
    type: "range",
    min: "0.1",
    max: "8",
    step: "0.05",
    title: "Speed",
  });
  speed.value = `${driver.speed}`;
  speed.oninput = acting(() => (driver.speed = speed.valueAsNumber));
  const buttons = [
    button("Play", () => driver.play()),
    button("Pause", () => driver.pause()),
    button("Stop", () => driver.stop()),
  ];
  return {
    element: make(
      "div",
      { className: "driver" },
      labelledRow(driver.data.name, state),
      make("div", { className: "row" }, ...buttons, speed),
    ),
    update: () =>
      (state.value = `${driver.state} at ${driver.speed.toFixed(2)}x: ${driver.value().toFixed(2)}`),
  };
}

/** @param {Pane[]} panes */
function fillOutfits(panes) {
  outfitRows = [];
  box("packages").replaceChildren();
  for (const pane of panes) {
    const { outfit } = pane.figure;
    const rows = [
      ...outfit.data.groups.map((_, i) => optionRow(outfit, i)),
      ...(outfit.data.groups.length ? [constraintRow(outfit)] : []),
      ...outfit.data.parameters.map((_, i) => sliderRow(outfit, i)),
      ...outfit.drivers.map(driverRow),
    ];
    if (!rows.length) continue;
    const heading = make("h2", {}, `Options of ${paneLabel({ ...pane, finding: null })}`);
    box("packages").append(make("section", {}, heading, ...rows.map((row) => row.element)));
    outfitRows.push(...rows);
  }
}
