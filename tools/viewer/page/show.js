// One mod on the stage: what is chosen, and where its motion stands. It knows nothing of the panel.

const STEP_SECONDS = 1 / 15;
const REST = -1;

class Show {
  /** @param {ModData} mod */
  constructor(mod) {
    this.mod = mod;
    const { azimuth, elevation, bones, textures, allVariants } = mod.look;
    this.memory = remembered(`mod/${mod.name}`, {
      variants: mod.variants.map((_, i) => allVariants || i === 0),
      motion: mod.motions[mod.firstMotion]?.name ?? null,
      orbit: { azimuth, elevation, zoom: 1, pan: [0, 0] },
      baseline: true,
      meshes: true,
      bones,
      textures,
    });
    this.look = this.memory.values;
    /** @type {Map<number, Figure>} Those that have been shown. */
    this.figures = new Map();
    /** @type {Map<string, Track>} */
    this.tracks = new Map();
    /** @type {FindingData | null} The finding whose frame this is. */
    this.finding = null;
    this.motion = REST;
    this.time = 0;
    this.playing = true;
    this.chooseMotion(mod.motions.findIndex((motion) => motion.name === this.look.motion));
    this.framing = this.frame();
  }

  /** @param {number} index */
  figure(index) {
    const figure =
      this.figures.get(index) ??
      new Figure(this.mod.figures[index], `outfit/${index}/${this.mod.name}`);
    this.figures.set(index, figure);
    return figure;
  }

  /** @returns {Pane[]} The chosen variants, then their baselines. */
  panes() {
    const { variants } = this.mod;
    const chosen = variants.filter((_, i) => this.look.variants[i]);
    const baselines = new Set(
      chosen.flatMap(({ baseline }) => (this.look.baseline ? (baseline ?? []) : [])),
    );
    return [
      ...chosen.map((variant) => ({
        figure: this.figure(variant.figure),
        isBaseline: false,
        finding: this.finding?.variant === variants.indexOf(variant) ? this.finding : null,
      })),
      ...[...baselines].map((index) => ({
        figure: this.figure(index),
        isBaseline: true,
        finding: null,
      })),
    ];
  }

  /** Poses the figures of the panes, and gives them. */
  pose() {
    const figures = this.panes().map((pane) => pane.figure);
    for (const figure of figures) figure.pose(this.tracks, this.time);
    return figures;
  }

  frame() {
    return frameFigures(this.pose());
  }

  resetCamera() {
    const { azimuth, elevation } = this.mod.look;
    this.look.orbit = { azimuth, elevation, zoom: 1, pan: [0, 0] };
    this.framing = this.frame();
  }

  /** @param {boolean[]} flags One for each variant. */
  chooseVariants(flags) {
    this.look.variants = flags;
    this.framing = this.frame();
  }

  drivers() {
    return [...this.figures.values()].flatMap((figure) => figure.outfit.drivers);
  }

  duration() {
    return this.mod.motions[this.motion]?.duration ?? 0;
  }

  /** @param {number} index A motion, or REST. */
  chooseMotion(index) {
    const motion = this.mod.motions[index];
    this.motion = index;
    this.look.motion = motion?.name ?? null;
    this.tracks = motion ? readTracks(motion) : new Map();
    this.seek(0);
  }

  /** @param {number} time */
  seek(time) {
    this.finding = null;
    this.time = clamp(time, 0, this.duration());
    for (const driver of this.drivers()) driver.seek(this.time);
  }

  /**
   * @param {number} seconds Negative to step back.
   * @param {boolean} loops
   * @returns {boolean} Whether that passed the end of the motion.
   */
  advance(seconds, loops) {
    const [time, duration] = [this.time + seconds, this.duration()];
    const wraps = loops && duration > 0 && (time < 0 || time > duration);
    this.finding = null;
    this.time = wraps ? time - Math.floor(time / duration) * duration : clamp(time, 0, duration);
    for (const driver of this.drivers()) driver.advance(seconds);
    return this.motion !== REST && time > duration;
  }

  /** @param {FindingData} finding */
  jumpTo(finding) {
    if (!this.look.variants[finding.variant]) {
      this.look.variants = this.look.variants.map((_, i) => i === finding.variant);
    }
    this.figure(this.mod.variants[finding.variant].figure).outfit.restart();
    this.chooseMotion(finding.motion ?? REST);
    this.seek(finding.time);
    this.framing = this.frame();
    this.playing = false;
    this.finding = finding;
  }

  save() {
    this.memory.save();
    for (const figure of this.figures.values()) figure.outfit.memory.save();
  }
}
