// One mod on the stage: what is chosen, and where its motion stands. It knows nothing of the panel.

const STEP_SECONDS = 1 / 15;
const STILL_MOTION_SECONDS = 1;
const REST = -1;

/** @typedef {{name: string, figure: Figure, isBaseline: boolean, place: PlaceData | null}} Pane */

/**
 * @typedef {object} ShowState All by name, so that it holds for the mod's next version too.
 * @property {string[] | null} variants Null until the user chooses.
 * @property {string | null} motion
 * @property {Orbit} orbit
 * @property {Show["look"]} look
 * @property {string[]} hidden
 * @property {Record<"mod" | "baseline", OutfitState>} outfits
 */

class Show {
  /** @param {ModData} mod */
  constructor(mod) {
    const { figures, variants, motions, look } = mod;
    this.mod = mod;
    this.variantNames = distinctNames(
      variants.map(({ figure }) => figures[figure].resource ?? figures[figure].name),
    );
    this.motionNames = distinctNames(motions.map((motion) => motion.name));
    this.look = {
      baseline: true,
      meshes: true,
      textures: look.textures,
      bones: false,
      floor: true,
    };
    this.orbit = this.startingOrbit();
    const worst = mod.faults[0]?.variant ?? 0;
    this.shown = variants.map((_, i) => look.allVariants || i === worst);
    this.hasChosenVariants = false;
    /** @type {Set<string>} By meshKey. */
    this.hidden = new Set();
    /** @param {number | null | undefined} figure */
    const outfitOf = (figure) => new Outfit(figures[figure ?? -1]?.package ?? NO_PACKAGE);
    this.outfits = {
      mod: outfitOf(variants[0]?.figure),
      baseline: outfitOf(variants.find(({ baseline }) => baseline !== null)?.baseline),
    };
    /** @type {Map<number, Figure>} Those that have been shown. */
    this.figures = new Map();
    /** @type {Map<string, Track>} */
    this.tracks = new Map();
    /** @type {PlaceData | null} The place whose frame this is. */
    this.place = null;
    this.motion = REST;
    this.time = 0;
    /** How long a motion without length has been shown. */
    this.stillSeconds = 0;
    this.playing = true;
    /** @type {{of: string, framing: Framing} | null} */
    this.framed = null;
    this.chooseMotion(motions.length ? mod.firstMotion : REST);
  }

  /** @returns {Orbit} */
  startingOrbit() {
    const { azimuth, elevation } = this.mod.look;
    return { azimuth, elevation, zoom: 1, offset: [0, 0, 0] };
  }

  /**
   * @param {number} index
   * @param {Outfit} outfit
   */
  figure(index, outfit = this.outfits.mod) {
    const figure = this.figures.get(index) ?? new Figure(this.mod.figures[index], outfit);
    this.figures.set(index, figure);
    return figure;
  }

  /** @returns {Pane[]} The chosen variants, then their baselines. */
  panes() {
    const { variants } = this.mod;
    const chosen = variants.flatMap((_, i) => (this.shown[i] ? [i] : []));
    const baselines = this.look.baseline ? chosen.flatMap((i) => variants[i].baseline ?? []) : [];
    return [
      ...chosen.map((i) => ({
        name: this.variantNames[i],
        figure: this.figure(variants[i].figure),
        isBaseline: false,
        place: this.place?.variant === i ? this.place : null,
      })),
      ...[...new Set(baselines)].map((index) => ({
        name: this.mod.figures[index].name,
        figure: this.figure(index, this.outfits.baseline),
        isBaseline: true,
        place: null,
      })),
    ];
  }

  get framing() {
    const of = `${this.motion} ${this.shown} ${this.look.baseline}`;
    if (this.framed?.of !== of) {
      const figures = this.panes().map((pane) => pane.figure);
      this.framed = { of, framing: frameMotion(figures, this.tracks, this.duration()) };
    }
    return this.framed.framing;
  }

  /** Poses the figures of the panes, and gives the framing, since finding that disturbs them. */
  pose() {
    const { framing } = this;
    for (const { figure } of this.panes()) figure.pose(this);
    return framing;
  }

  /**
   * @param {Pane} pane
   * @returns {{mesh: Mesh, name: string, key: string}[]}
   */
  namedMeshes({ name, figure, isBaseline }) {
    const meshes = figure.actors.flatMap((actor) => actor.meshes);
    return distinctNames(meshes.map(({ data }) => data.name)).map((own, i) => ({
      mesh: meshes[i],
      name: own,
      key: JSON.stringify([isBaseline, name, own]),
    }));
  }

  /**
   * The game shows nothing for options that are forbidden, so neither does the page.
   * @param {Pane} pane
   */
  drawnMeshes(pane) {
    if (!this.look.meshes || !pane.figure.outfit.isLegal()) return [];
    const named = this.hidden.size ? this.namedMeshes(pane) : [];
    const hidden = new Set(named.filter(({ key }) => this.hidden.has(key)).map(({ mesh }) => mesh));
    return pane.figure.wornMeshes().filter(({ mesh }) => !hidden.has(mesh));
  }

  /**
   * Unasked, they are shown where they are all there is, or are the fault.
   * @param {Pane} pane
   */
  showsBones({ figure, place }) {
    const areWanted = !figure.hasTriangles() || place?.metric === "skeleton";
    return this.look.bones || (this.mod.look.bones && areWanted);
  }

  /** @param {boolean[]} flags One for each variant. */
  chooseVariants(flags) {
    this.shown = flags;
    this.hasChosenVariants = true;
  }

  drivers() {
    return Object.values(this.outfits).flatMap((outfit) => outfit.drivers);
  }

  duration() {
    return this.mod.motions[this.motion]?.duration ?? 0;
  }

  /** @param {number} index A motion, or REST. */
  chooseMotion(index) {
    const motion = this.mod.motions[index];
    this.motion = index;
    this.tracks = motion ? readTracks(motion) : new Map();
    this.stillSeconds = 0;
    this.seek(0);
  }

  /** @param {number} time */
  seek(time) {
    this.place = null;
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
    this.place = null;
    this.time = wraps ? time - Math.floor(time / duration) * duration : clamp(time, 0, duration);
    this.stillSeconds += seconds;
    for (const driver of this.drivers()) driver.advance(seconds);
    if (this.motion === REST) return false;
    return duration > 0 ? time > duration : this.stillSeconds > STILL_MOTION_SECONDS;
  }

  /** What the page was written with. Choices that began from something else are dropped. */
  origin() {
    const { look, firstMotion, selections } = this.mod;
    return [look, this.motionNames[firstMotion] ?? null, selections[0] ?? null];
  }

  /** @returns {ShowState} */
  state() {
    const { orbit, look, outfits } = this;
    return {
      variants: this.hasChosenVariants ? this.variantNames.filter((_, i) => this.shown[i]) : null,
      motion: this.motionNames[this.motion] ?? null,
      orbit,
      look,
      hidden: [...this.hidden],
      outfits: { mod: outfits.mod.state(), baseline: outfits.baseline.state() },
    };
  }

  /** @param {ShowState} state */
  restore({ variants, motion, orbit, look, hidden, outfits }) {
    const flags = this.variantNames.map((name) => variants?.includes(name) ?? false);
    if (flags.includes(true)) this.chooseVariants(flags);
    const index = motion === null ? REST : this.motionNames.indexOf(motion);
    if (motion === null || index >= 0) this.chooseMotion(index);
    Object.assign(this, { orbit, look, hidden: new Set(hidden) });
    this.outfits.mod.restore(outfits.mod);
    this.outfits.baseline.restore(outfits.baseline);
  }

  /** @param {Show} earlier The mod's last version, whose very frame this takes over. */
  continueFrom(earlier) {
    const variants = earlier.variantNames.filter((_, i) => earlier.shown[i]);
    this.restore({ ...earlier.state(), variants });
    this.hasChosenVariants = earlier.hasChosenVariants;
    this.seek(earlier.time);
    this.playing = earlier.playing;
    this.outfits.mod.continueDrivers(earlier.outfits.mod.drivers);
    this.outfits.baseline.continueDrivers(earlier.outfits.baseline.drivers);
  }
}
