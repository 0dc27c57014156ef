// The lists of the panel. fill* builds them for a mod, and update* makes them show its state.

/**
 * Wraps what a control does, so that the page follows it.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => void} action
 * @returns {(...values: Arguments) => void}
 */
function acting(action) {
  return (...values) => {
    action(...values);
    viewer.changed();
  };
}

/**
 * @param {string} text
 * @param {() => void} action
 * @param {string} [className]
 */
function button(text, action, className = "") {
  return make("button", { onclick: acting(action), className }, text);
}

/** @param {boolean[]} flags */
function showVariants(flags) {
  viewer.show.chooseVariants(flags);
  fillFigures();
}

function fillPanel() {
  const { show, mods, renderer } = viewer;
  const { mod } = show;
  document.title = `${mod.name} - modref view`;
  box("title").textContent = mod.name;
  box("fault").textContent =
    mod.fault ?? (renderer ? "" : "This browser has no WebGL2 to draw with.");
  box("mods-section").hidden = mods.length < 2;
  box("mods").replaceChildren(
    ...mods.map((each) => button(each.name, () => viewer.chooseMod(each), modClass(each))),
  );
  box("variants").replaceChildren(
    ...mod.variants.map(({ figure }, index) =>
      checkbox(
        mod.figures[figure].name,
        false,
        acting((on) => showVariants(show.look.variants.map((was, i) => (i === index ? on : was)))),
      ),
    ),
  );
  box("motions").replaceChildren(
    button("Rest pose", () => show.chooseMotion(REST)),
    ...mod.motions.map(({ name, readable }, i) =>
      button(readable ? name : `${name} (cannot be read)`, () => show.chooseMotion(i)),
    ),
  );
  fillFindings();
  fillFigures();
}

/** @param {ModData} mod */
function modClass({ fault, findings }) {
  if (fault !== undefined || findings.some((finding) => finding.fails)) return "fails";
  return findings.length ? "warns" : "";
}

function fillFindings() {
  const { show } = viewer;
  const { findings, checked, missing } = show.mod;
  /** @param {FindingData} finding */
  const jump = (finding) => {
    show.jumpTo(finding);
    fillFigures();
  };
  box("findings").replaceChildren(
    ...findings.map((finding) =>
      button(finding.message, () => jump(finding), finding.fails ? "fails" : "warns"),
    ),
  );
  if (!findings.length) box("findings").append(checked ? "None." : "Not checked.");
  box("missing").replaceChildren(...missing.map((line) => make("p", {}, line)));
}

/** What depends on which figures are on the stage. */
function fillFigures() {
  const panes = viewer.show.panes();
  fillOutfits(panes);
  box("mesh-list").replaceChildren(
    ...panes.flatMap((pane) => [
      make("b", {}, paneLabel(pane)),
      ...pane.figure.actors.flatMap((actor) =>
        actor.meshes.map((mesh) =>
          checkbox(
            mesh.data.name,
            mesh.shown,
            acting((on) => (mesh.shown = on)),
          ),
        ),
      ),
    ]),
  );
}

/** The numbers of the motions that have every word of the search. */
function foundMotions() {
  const words = field("search").value.toLowerCase().split(/\s+/);
  return viewer.show.mod.motions.flatMap(({ name, asset }, i) =>
    words.every((word) => `${name} ${asset}`.toLowerCase().includes(word)) ? [i] : [],
  );
}

function updatePanel() {
  const { show, settings } = viewer;
  const found = new Set([REST, ...foundMotions()]);
  [...box("motions").children].forEach((item, i) =>
    item.toggleAttribute("hidden", !found.has(i - 1)),
  );
  box("variants")
    .querySelectorAll("input")
    .forEach((input, i) => (input.checked = show.look.variants[i]));
  markCurrent("mods", viewer.mods.indexOf(show.mod));
  markCurrent("motions", show.motion + 1);
  markCurrent("findings", show.finding ? show.mod.findings.indexOf(show.finding) : -1);
  for (const name of LOOK_SWITCHES) field(name).checked = show.look[name];
  for (const name of SETTING_SWITCHES) field(name).checked = settings[name];
  field("speed").value = settings.speed.toFixed(2);
  box("play").textContent = show.playing ? "Pause" : "Play";
  updateClock();
}

function updateClock() {
  const { show } = viewer;
  field("timeline").max = `${show.duration()}`;
  field("timeline").value = `${show.time}`;
  box("clock").textContent = `${show.time.toFixed(2)} / ${show.duration().toFixed(2)} s`;
  for (const { update } of outfitRows) update();
}

/** @param {Pane} pane */
function paneLabel({ figure, isBaseline, finding }) {
  const heat = finding?.heat.length ? ` (${finding.metric}: blue is low, red is high)` : "";
  return `${isBaseline && figure.name !== "baseline" ? "baseline: " : ""}${figure.name}${heat}`;
}

/**
 * @param {Pane[]} panes
 * @param {number} columns
 */
function labelPanes(panes, columns) {
  box("labels").style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
  box("labels").replaceChildren(...panes.map((pane) => make("div", {}, paneLabel(pane))));
}
