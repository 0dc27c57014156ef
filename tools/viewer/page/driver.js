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
    this.hasPlayed = data.playing;
  }

  play() {
    if (this.state === "finished") this.phase = 0;
    this.state = "playing";
    this.hasPlayed = true;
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

  /** @param {number} parameter */
  holds(parameter) {
    return this.state !== "stopped" && this.morphBinding(parameter) !== undefined;
  }

  /** @param {number} parameter */
  morphBinding(parameter) {
    return this.data.bindings.find((each) => each.kind === "morph" && each.parameter === parameter);
  }

  /**
   * What a binding delivers now, and for a stopped driver what it leaves behind.
   * @param {MorphBinding | MaterialBinding} binding
   */
  output(binding) {
    const { fround } = Math;
    const value = this.value();
    if (binding.kind === "keyword") return [+(value > fround(binding.threshold))];
    return binding.from.map((start, i) => {
      const [from, to] = [fround(start), fround(binding.to[i])];
      return fround(from + fround(fround(to - from) * value));
    });
  }

  /**
   * Null if this driver leaves the parameter alone.
   * @param {number} index
   * @param {ParameterData} parameter
   */
  tickOf(index, { min, max }) {
    const binding = this.morphBinding(index);
    if (!binding || this.state === "stopped") return null;
    return Math.min(min + Math.round((max - min) * this.output(binding)[0]), max);
  }
}
