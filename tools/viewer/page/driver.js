// A package's drivers (spec/drivers.md 2 to 4).

const LAST_PHASE = 1 - 1e-9;

/** @type {Record<DriverData["waveform"], (phase: number) => number>} */
const WAVEFORMS = {
  pingpong: (phase) => (phase < 0.5 ? 2 * phase : 2 - 2 * phase),
  sine: (phase) => (1 - Math.cos(2 * Math.PI * phase)) / 2,
  sawtooth: (phase) => phase,
  step: (phase) => (phase < 0.5 ? 0 : 1),
  jitter: (phase) => {
    const noise = Math.sin(Math.floor(64 * phase) * 12.9898) * 43758.5453;
    return noise - Math.floor(noise);
  },
};

class Driver {
  /** @param {DriverData} data */
  constructor(data) {
    this.data = data;
    /** @type {"stopped" | "playing" | "paused" | "finished"} */
    this.state = data.playing ? "playing" : "stopped";
    this.phase = 0;
    this.speed = data.speed;
  }

  play() {
    if (this.state === "finished") this.phase = 0;
    this.state = "playing";
  }

  pause() {
    if (this.state === "playing") this.state = "paused";
  }

  stop() {
    this.phase = 0;
    this.state = "stopped";
  }

  /** @param {number} seconds Negative to step back. */
  advance(seconds) {
    if (this.state !== "playing") return;
    this.phase += seconds * this.data.frequency * this.speed;
    this.phase = this.data.once ? clamp(this.phase, 0, 1) : this.phase - Math.floor(this.phase);
    if (this.data.once && this.phase === 1) this.state = "finished";
  }

  /**
   * Where a driver left alone is after so long, which is what the checks measure.
   * @param {number} seconds
   */
  seek(seconds) {
    if (this.state === "stopped" || this.state === "paused") return;
    this.stop();
    this.play();
    this.advance(seconds);
  }

  value() {
    if (this.state === "stopped") return 0;
    return Math.fround(WAVEFORMS[this.data.waveform](Math.min(this.phase, LAST_PHASE)));
  }

  /**
   * Null if this driver leaves the parameter alone.
   * @param {number} index
   * @param {ParameterData} parameter
   */
  tickOf(index, { min, max }) {
    const morph = this.data.morphs.find((binding) => binding.parameter === index);
    if (!morph || this.state === "stopped") return null;
    const { fround } = Math;
    const [from, to] = [fround(morph.from), fround(morph.to)];
    const position = fround(from + fround(fround(to - from) * this.value()));
    return Math.min(min + Math.round((max - min) * position), max);
  }
}
