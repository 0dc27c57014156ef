// The page as a whole: its mods, its clock and its canvas.

const LONGEST_FRAME_SECONDS = 0.1;
const SPEED = { least: 0.05, most: 4, factor: 1.25 };

/** @type {Viewer} */
let viewer;

/** @type {ModData} Stands in for a mod that cannot be read. */
const EMPTY_MOD = {
  name: "",
  look: { azimuth: 0, elevation: 0, textures: true, bones: true, allVariants: false },
  figures: [],
  variants: [],
  motions: [],
  firstMotion: 0,
  checked: false,
  findings: [],
  missing: [],
};

class Viewer {
  constructor() {
    this.mods = readMods().map((mod) => ({ ...EMPTY_MOD, ...mod }));
    this.memory = remembered("settings", {
      mod: "",
      speed: 1,
      loop: true,
      advance: false,
      invert: false,
    });
    this.settings = this.memory.values;
    this.canvas = byId("canvas", HTMLCanvasElement);
    const gl = this.canvas.getContext("webgl2", { alpha: false });
    this.renderer = gl && new Renderer(gl, () => this.redraw());
    this.show = new Show(this.mods.find((mod) => mod.name === this.settings.mod) ?? this.mods[0]);
    this.frameIsDue = false;
    /** @type {number | null} When the last frame was, while playing. */
    this.lastFrame = null;
  }

  /** @param {ModData} mod */
  chooseMod(mod) {
    this.settings.mod = mod.name;
    this.show = new Show(mod);
    fillPanel();
  }

  /** @param {number} by Among the motions that the search leaves. */
  skipMotion(by) {
    const found = foundMotions();
    const at = found.indexOf(this.show.motion);
    const next = found.at(at < 0 ? Math.min(by, 0) : (at + by) % found.length);
    if (next === undefined) return;
    this.show.chooseMotion(next);
    box("motions").children[next + 1].scrollIntoView({ block: "nearest" });
  }

  /** @param {number} frames */
  step(frames) {
    this.show.playing = false;
    this.show.advance(frames * STEP_SECONDS, this.settings.loop);
  }

  togglePlaying() {
    const { show } = this;
    show.playing = !show.playing;
    if (show.playing && show.motion !== REST && show.time === show.duration()) show.seek(0);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    if (Number.isFinite(speed)) this.settings.speed = clamp(speed, SPEED.least, SPEED.most);
  }

  /** @param {number} seconds Of the clock on the wall. */
  play(seconds) {
    const { speed, loop, advance } = this.settings;
    if (!this.show.advance(seconds * speed, loop) || (loop && !advance)) return;
    if (advance && (loop || this.show.motion !== foundMotions().at(-1))) this.skipMotion(1);
    else this.show.playing = false;
    this.changed();
  }

  /** Follows every choice of the user's. */
  changed() {
    this.memory.save();
    this.show.save();
    updatePanel();
    this.redraw();
  }

  redraw() {
    if (this.frameIsDue) return;
    this.frameIsDue = true;
    requestAnimationFrame((now) => {
      const { show } = this;
      if (show.playing)
        this.play(Math.min((now - (this.lastFrame ?? now)) / 1000, LONGEST_FRAME_SECONDS));
      const moves =
        show.duration() > 0 || show.drivers().some((driver) => driver.state === "playing");
      this.lastFrame = show.playing && moves ? now : null;
      this.frameIsDue = false;
      this.draw();
      if (this.lastFrame !== null) this.redraw();
    });
  }

  draw() {
    const { canvas, show } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const panes = show.panes();
    show.pose();
    this.renderer?.draw(panes, show.look, show.framing);
    labelPanes(panes, paneGrid(panes.length, width, height).columns);
    updateClock();
  }

  /** The stage with its labels. */
  picture() {
    this.draw();
    const { width, height } = this.canvas;
    const copy = make("canvas", { width, height });
    const context = copy.getContext("2d");
    if (!context) return copy;
    const panes = this.show.panes();
    const grid = paneGrid(panes.length, width, height);
    const size = 14 * devicePixelRatio;
    context.drawImage(this.canvas, 0, 0);
    context.font = `${size}px sans-serif`;
    context.fillStyle = "white";
    panes.forEach((pane, i) => {
      const [left, top] = [
        (i % grid.columns) * grid.width,
        Math.floor(i / grid.columns) * grid.height,
      ];
      context.fillText(paneLabel(pane), left + size / 2, top + 1.5 * size, grid.width - size);
    });
    return copy;
  }

  saveScreenshot() {
    const { mod, look, time } = this.show;
    const download = `${mod.name}-${look.motion ?? "rest"}-${time.toFixed(2)}.png`;
    make("a", { href: this.picture().toDataURL(), download }).click();
  }
}

addEventListener("DOMContentLoaded", () => {
  viewer = new Viewer();
  connectControls();
  fillPanel();
  viewer.changed();
});
addEventListener("error", (event) => (box("fault").textContent = event.message));
