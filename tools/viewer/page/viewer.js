// The page as a whole: its mods, its settings and its clock.

const LONGEST_FRAME_SECONDS = 0.1;
const SPEED = { least: 0.05, most: 4, factor: 1.25 };

/**
 * @typedef {object} Settings Those of every page.
 * @property {number} speed
 * @property {boolean} loop
 * @property {boolean} advance
 * @property {boolean} invert
 * @property {"light" | "dark" | null} theme Null for that of the system.
 * @property {string} [language] If the user has chosen one.
 */

/** @type {Viewer} */
let viewer;

/** @param {ModData} mod */
const memoryKey = (mod) => `${location.pathname}/${mod.id}`;

/** @param {ModData} mod */
function rememberedShow(mod) {
  const show = new Show(mod);
  const state = recall(memoryKey(mod), show.origin());
  if (state) show.restore(state);
  return show;
}

class Viewer {
  constructor() {
    this.mods = readMods();
    /** @type {Settings} */
    this.settings = { speed: 1, loop: true, advance: false, invert: false, theme: null };
    Object.assign(this.settings, recall("settings"));
    this.show = rememberedShow(this.modWithId(recall(location.pathname)));
    /** The last show that had a figure, for when a watched mod is mended. */
    this.lastDrawn = this.show;
    this.tab = "";
    this.search = "";
    /** What has gone wrong with the page itself. */
    this.mishap = "";
    /** @type {Date | null} When a new version was taken over. */
    this.updatedAt = null;
    this.canvas = byId("canvas", HTMLCanvasElement);
    /** @type {Renderer | null} */
    this.renderer = null;
    /** @type {Watcher | null} */
    this.watcher = null;
    this.frameIsDue = false;
    /** @type {number | null} When the last frame was, while playing. */
    this.lastFrame = null;
  }

  start() {
    const { canvas } = this;
    const asked = document.querySelector("meta[name=language]")?.getAttribute("content");
    useLanguage(asked ?? this.settings.language ?? navigator.language);
    this.startRenderer();
    // A phone takes the context away from a page in the background.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => this.startRenderer());
    connectGestures(canvas);
    addEventListener("keydown", pressKey);
    new ResizeObserver(() => this.redraw()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.update();
    buildPage(this.show);
    if (isFramed()) connectHost();
    else if (pageVersion !== null) this.watcher = new Watcher();
  }

  startRenderer() {
    const gl = this.canvas.getContext("webgl2");
    this.renderer = gl && new Renderer(gl, () => this.redraw());
    this.redraw();
  }

  /** @param {unknown} id The first mod stands in for one that is gone. */
  modWithId(id) {
    return this.mods.find((mod) => mod.id === id) ?? this.mods[0];
  }

  /** @param {Show} show */
  present(show) {
    this.show = show;
    if (show.mod.variants.length) this.lastDrawn = show;
    this.renderer?.graphics.forget();
    buildPage(show);
  }

  /** @param {ModData} mod */
  chooseMod(mod) {
    this.search = "";
    this.present(rememberedShow(mod));
  }

  /** @param {PageData} data */
  takeNewVersion(data) {
    const { lastDrawn, show: earlier } = this;
    Object.assign(pageData, data);
    this.mods = readMods();
    const show = rememberedShow(this.modWithId(earlier.mod.id));
    if (lastDrawn.mod.id === show.mod.id && lastDrawn.mod.variants.length)
      show.continueFrom(lastDrawn);
    if (verdictOf(show.mod).count > verdictOf(earlier.mod).count) this.tab = "findings";
    this.updatedAt = new Date();
    this.present(show);
  }

  /** @param {string} language */
  setLanguage(language) {
    useLanguage(language);
    buildPage(this.show);
  }

  theme() {
    const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
    return this.settings.theme ?? (prefersDark ? "dark" : "light");
  }

  resetCamera() {
    this.show.orbit = this.show.startingOrbit();
  }

  /** The numbers of the motions that have every word of the search. */
  foundMotions() {
    const words = this.search.toLowerCase().split(/\s+/);
    return this.show.mod.motions.flatMap(({ name, asset }, i) =>
      words.every((word) => `${name} ${asset}`.toLowerCase().includes(word)) ? [i] : [],
    );
  }

  /** @param {number} by Among the motions that the search leaves. */
  skipMotion(by) {
    const found = this.foundMotions();
    const at = found.indexOf(this.show.motion);
    const next = found.at(at < 0 ? Math.min(by, 0) : (at + by) % found.length);
    if (next !== undefined) this.show.chooseMotion(next);
  }

  goToNextPlace() {
    const { mod, place } = this.show;
    const next =
      mod.places[(mod.places.findIndex((each) => each === place) + 1) % mod.places.length];
    if (!next) return;
    goToPlace(this.show, next);
    if (!isFramed()) this.tab = "findings";
  }

  /** @param {number} frames */
  step(frames, loops = this.settings.loop) {
    this.show.playing = false;
    this.show.advance(frames * STEP_SECONDS, loops);
  }

  togglePlaying() {
    const { show } = this;
    show.playing = !show.playing;
    if (show.playing) Object.assign(show, { place: null, stillSeconds: 0 });
    if (show.playing && show.time > 0 && show.time === show.duration()) show.seek(0);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    if (Number.isFinite(speed)) this.settings.speed = clamp(speed, SPEED.least, SPEED.most);
  }

  /** @param {number} seconds Of the clock on the wall. */
  play(seconds) {
    const { speed, loop, advance } = this.settings;
    if (!this.show.advance(seconds * speed, loop) || (loop && !advance)) return;
    const found = this.foundMotions();
    if (advance && (loop || this.show.motion !== found.at(-1))) this.skipMotion(1);
    else this.show.playing = false;
    this.changed();
  }

  /** Whether another frame will look different. */
  isMoving() {
    const { show, settings } = this;
    const isDriven = show.drivers().some((driver) => driver.state === "playing");
    const waitsForNext = settings.advance && show.motion !== REST;
    return show.playing && (show.duration() > 0 || isDriven || waitsForNext);
  }

  /** Follows every choice of the user's. */
  changed() {
    this.save();
    this.update();
  }

  /** No control shows the camera, so this is all that a gesture needs. */
  cameraMoved() {
    this.save();
    this.redraw();
  }

  save() {
    const { show } = this;
    remember("settings", this.settings);
    remember(location.pathname, show.mod.id);
    if (show.mod.variants.length) remember(memoryKey(show.mod), show.state(), show.origin());
  }

  update() {
    document.documentElement.dataset.theme = this.theme();
    updateFollowers();
    this.redraw();
  }

  redraw() {
    if (this.frameIsDue) return;
    this.frameIsDue = true;
    requestAnimationFrame((now) => {
      const seconds = Math.min((now - (this.lastFrame ?? now)) / 1000, LONGEST_FRAME_SECONDS);
      if (this.show.playing) this.play(seconds);
      this.lastFrame = this.isMoving() ? now : null;
      this.frameIsDue = false;
      drawStage();
      updateFollowers(true);
      if (this.lastFrame !== null) this.redraw();
    });
  }
}

addEventListener("DOMContentLoaded", () => {
  if (askedVersion() !== null) {
    if (askedVersion() !== pageVersion)
      tellParent({ version: pageVersion, data: dataOf(document) });
    return;
  }
  Object.assign(pageData, dataOf(document));
  viewer = new Viewer();
  viewer.start();
});
addEventListener("error", ({ message }) => {
  const text = tr("The page has stopped working: {message}", { message });
  if (viewer) viewer.mishap = text;
  Object.assign(box("notice"), { textContent: text, hidden: false });
});
