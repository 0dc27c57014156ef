// A package's options and sliders (spec/bem.md 6.9 and 9.4).

class Outfit {
  /**
   * @param {PackageData} data
   * @param {string} key
   */
  constructor(data, key) {
    this.data = data;
    this.memory = remembered(key, {
      choices: data.groups.map((group) => group.start),
      ticks: data.parameters.map((parameter) => parameter.start),
      offered: [data.groups.map((group) => group.choices), data.parameters],
    });
    this.saved = this.memory.values;
    this.drivers = data.drivers.map((driver) => new Driver(driver));
    /** @type {(number | null)[]} Null for a group that is not available. */
    this.effective = [];
    this.evaluate();
  }

  /** Back to the selection that the page was written, and checked, with. */
  restart() {
    this.saved.choices = this.data.groups.map((group) => group.start);
    this.saved.ticks = this.data.parameters.map((parameter) => parameter.start);
    this.drivers = this.data.drivers.map((driver) => new Driver(driver));
    this.evaluate();
  }

  evaluate() {
    this.effective = [];
    this.data.groups.forEach((group, i) =>
      this.effective.push(this.holds(group.when) ? this.saved.choices[i] : null),
    );
  }

  /**
   * @param {Condition} condition
   * @returns {boolean}
   */
  holds(condition) {
    if (typeof condition === "boolean") return condition;
    if ("eq" in condition) return this.effective[condition.eq[0]] === condition.eq[1];
    if ("all" in condition) return condition.all.every((operand) => this.holds(operand));
    if ("any" in condition) return condition.any.some((operand) => this.holds(operand));
    return !this.holds(condition.not);
  }

  /**
   * @param {number} group
   * @param {number} choice
   */
  choose(group, choice) {
    this.saved.choices[group] = choice;
    this.evaluate();
  }

  isLegal() {
    return this.holds(this.data.constraints);
  }

  /** The first binding of a driver that is not stopped overrules the slider. */
  ticks() {
    return this.data.parameters.map((parameter, index) => {
      for (const driver of this.drivers) {
        const tick = driver.tickOf(index, parameter);
        if (tick !== null) return tick;
      }
      return this.holds(parameter.when) ? this.saved.ticks[index] : parameter.neutral;
    });
  }
}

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
