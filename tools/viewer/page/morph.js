// A mesh's shape at the ticks of its sliders (spec/bem.md 9.4).

class Morph {
  /**
   * @param {Float32Array} base
   * @param {{parameter: number, frames: FrameData[]}[]} channels
   */
  constructor(base, channels) {
    this.base = base;
    this.positions = base;
    this.appliedTicks = "";
    this.channels = channels.map(({ parameter, frames }) => ({
      parameter,
      frames: frames.map((frame) => {
        const records = readBlob(frame.deltas);
        return {
          tick: frame.tick,
          vertices: new Uint32Array(records),
          deltas: new Float32Array(records),
        };
      }),
    }));
  }

  /** The least and the most that each coordinate can be, whatever the ticks. */
  range() {
    if (!this.channels.length) return { low: this.base, high: this.base };
    const [low, high] = [this.base.slice(), this.base.slice()];
    for (const { frames } of this.channels) {
      const [least, most] = [new Float32Array(low.length), new Float32Array(low.length)];
      for (const { vertices, deltas } of frames) {
        for (let i = 0; i < deltas.length; i += 4) {
          for (let axis = 0; axis < 3; axis++) {
            const at = 3 * vertices[i] + axis;
            least[at] = Math.min(least[at], deltas[i + 1 + axis]);
            most[at] = Math.max(most[at], deltas[i + 1 + axis]);
          }
        }
      }
      least.forEach((delta, at) => (low[at] += delta));
      most.forEach((delta, at) => (high[at] += delta));
    }
    return { low, high };
  }

  /** @param {number[]} ticks One for each parameter. */
  positionsAt(ticks) {
    const wanted = this.channels.map((channel) => ticks[channel.parameter]).join();
    if (wanted === this.appliedTicks) return this.positions;
    const sums = Float64Array.from(this.base);
    for (const { parameter, frames } of this.channels) {
      frames.forEach(({ vertices, deltas }, index) => {
        const weight = frameWeight(frames, index, ticks[parameter]);
        for (let i = 0; weight !== 0 && i < deltas.length; i += 4) {
          for (let axis = 0; axis < 3; axis++)
            sums[3 * vertices[i] + axis] += weight * deltas[i + 1 + axis];
        }
      });
    }
    this.appliedTicks = wanted;
    this.positions = Float32Array.from(sums);
    return this.positions;
  }
}

/**
 * 1 at the frame's own tick, falling to 0 at those of its neighbours.
 * @param {{tick: number}[]} frames
 * @param {number} index
 * @param {number} tick
 */
function frameWeight(frames, index, tick) {
  const own = frames[index].tick;
  if (tick === own) return 1;
  const neighbour = frames[tick < own ? index - 1 : index + 1];
  return neighbour ? Math.max(1 - (tick - own) / (neighbour.tick - own), 0) : 0;
}
