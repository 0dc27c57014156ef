// A package's options, sliders and drivers (spec/bem.md 6.9 and 9.4). Its resources share them.

/** @type {PackageData} */
const NO_PACKAGE = { groups: [], components: [], constraints: true, parameters: [], drivers: [] };

/**
 * @typedef {object} OutfitState What differs from the start, by id, so that it outlasts an edit.
 * @property {[string, string][]} choices
 * @property {[string, number][]} ticks
 */

/**
 * @param {Condition} condition
 * @returns {number[]} The groups that it tests.
 */
function groupsIn(condition) {
  if (typeof condition === "boolean") return [];
  if ("eq" in condition) return [condition.eq[0]];
  if ("not" in condition) return groupsIn(condition.not);
  return ("all" in condition ? condition.all : condition.any).flatMap(groupsIn);
}

class Outfit {
  /** @param {PackageData} data */
  constructor(data) {
    this.data = data;
    this.choices = data.groups.map((group) => group.start);
    this.sliders = data.parameters.map((parameter) => parameter.start);
    this.drivers = data.drivers.map((driver) => new Driver(driver));
    /** @type {(number | null)[]} Null for a group that is not available. */
    this.effective = [];
    this.select(this.choices);
  }

  /** @param {number[]} choices */
  select(choices) {
    this.choices = choices;
    this.effective = [];
    this.data.groups.forEach((group, i) =>
      this.effective.push(this.holds(group.when) ? choices[i] : null),
    );
    return this;
  }

  /**
   * Another outfit, for trying out.
   * @param {number[]} choices
   */
  having(choices) {
    return new Outfit(this.data).select(choices);
  }

  /**
   * @param {number} group
   * @param {number} choice
   */
  choicesWith(group, choice) {
    return this.choices.map((was, i) => (i === group ? choice : was));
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

  isLegal() {
    return this.holds(this.data.constraints);
  }

  /**
   * The groups because of which a condition is as it is now.
   * @param {Condition} condition
   * @returns {number[]}
   */
  decidingGroups(condition) {
    if (typeof condition === "boolean" || "eq" in condition) return groupsIn(condition);
    if ("not" in condition) return this.decidingGroups(condition.not);
    const operands = "all" in condition ? condition.all : condition.any;
    const outcome = this.holds(condition);
    const deciding = operands.filter((operand) => this.holds(operand) === outcome);
    return [...new Set(deciding.flatMap((operand) => this.decidingGroups(operand)))];
  }

  /** The first binding of a driver that is not stopped overrules the slider. */
  ticks() {
    return this.data.parameters.map((parameter, index) => {
      for (const driver of this.drivers) {
        const tick = driver.tickOf(index, parameter);
        if (tick !== null) return tick;
      }
      return this.holds(parameter.when) ? this.sliders[index] : parameter.neutral;
    });
  }

  /**
   * Stops the drivers that would overrule it.
   * @param {number} parameter
   * @param {number} tick
   */
  slide(parameter, tick) {
    for (const driver of this.drivers) if (driver.holds(parameter)) driver.stop();
    this.sliders[parameter] = tick;
  }

  /** @returns {OutfitState} */
  state() {
    const { groups, parameters } = this.data;
    return {
      choices: groups.flatMap(({ id, start, choices }, i) =>
        this.choices[i] === start ? [] : [[id, choices[this.choices[i]].id]],
      ),
      ticks: parameters.flatMap(({ id, start }, i) =>
        this.sliders[i] === start ? [] : [[id, this.sliders[i]]],
      ),
    };
  }

  /** @param {OutfitState} state */
  restore(state) {
    const ticks = new Map(state.ticks);
    this.select(this.choicesNamed(state.choices));
    this.sliders = this.data.parameters.map(({ id, start, min, max }) =>
      clamp(ticks.get(id) ?? start, min, max),
    );
  }

  /**
   * Groups that are not named, or no longer have the choice, are as at the start.
   * @param {[string, string][]} pairs The ids of a group and of its choice.
   */
  choicesNamed(pairs) {
    const named = new Map(pairs);
    return this.data.groups.map(({ id, start, choices }) => {
      const choice = choices.findIndex((each) => each.id === named.get(id));
      return choice < 0 ? start : choice;
    });
  }

  /** @param {Driver[]} earlier Those of the package's last version. */
  continueDrivers(earlier) {
    for (const driver of this.drivers) {
      const was = earlier.find(({ data }) => data.id === driver.data.id);
      if (!was) continue;
      Object.assign(driver, { state: was.state, phase: was.phase, hasPlayed: was.hasPlayed });
      if (was.speed !== was.data.speed) driver.speed = was.speed;
    }
  }
}
