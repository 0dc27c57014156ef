// The controls of a package: options, sliders and drivers. One that does nothing says why.

/**
 * The options because of which a condition fails, such as "Hat: Off, Dye: Red".
 * @param {Outfit} outfit
 * @param {Condition} condition
 */
function blockingOptions(outfit, condition) {
  const names = outfit.decidingGroups(condition).map((index) => {
    const { name, choices } = outfit.data.groups[index];
    const choice = choices[outfit.effective[index] ?? -1]?.name ?? tr("not available");
    return tr("“{group}: {choice}”", { group: name, choice });
  });
  return new Intl.ListFormat(document.documentElement.lang).format(names);
}

/** @param {Outfit} outfit */
function clashMessage(outfit) {
  const options = blockingOptions(outfit, outfit.data.constraints);
  return outfit.isLegal()
    ? ""
    : tr("The package forbids this combination: {options}.", { options });
}

/**
 * @param {Outfit} outfit
 * @param {Condition} when
 */
function unavailableMessage(outfit, when) {
  if (outfit.holds(when)) return "";
  const options = blockingOptions(outfit, when);
  return options ? tr("Not available with {options}.", { options }) : tr("Never available.");
}

/**
 * @param {Figure} figure
 * @returns {Condition[]} All that its look depends on.
 */
function conditionsOf({ actors, outfit }) {
  const materials = actors.flatMap(({ data }) => data.materials);
  return [
    ...actors.flatMap(({ data }) => data.meshes),
    ...materials,
    ...materials.flatMap(({ alternatives }) => alternatives ?? []),
    ...outfit.data.groups,
    ...outfit.data.parameters,
  ].map(({ when }) => when ?? true);
}

/**
 * @param {Show} show
 * @param {Outfit} outfit
 */
function stagedFigures(show, outfit) {
  return show.panes().flatMap(({ figure }) => (figure.outfit === outfit ? [figure] : []));
}

/**
 * Says so if none of the bindings reaches a mesh on the stage.
 * @param {Show} show
 * @param {Outfit} outfit
 * @param {(MaterialBinding | {kind: "morph", parameter: number})[]} bindings
 */
function idleMessage(show, outfit, bindings) {
  const reaches = (/** @type {Worn} */ worn) =>
    bindings.some((binding) =>
      binding.kind === "morph"
        ? worn.mesh.data.channels?.some(({ parameter }) => parameter === binding.parameter)
        : boundPart(outfit, worn, binding),
    );
  const isSeen = stagedFigures(show, outfit).some((figure) => figure.wornMeshes().some(reaches));
  return isSeen ? "" : tr("It changes nothing that is on the stage now.");
}

/**
 * What a group changes, if nothing on the stage shows it.
 * @param {Show} show
 * @param {Outfit} outfit
 * @param {number} group
 */
function unseenMessage(show, outfit, group) {
  /** @param {Condition[]} conditions */
  const testIt = (conditions) => conditions.some((each) => groupsIn(each).includes(group));
  const figures = stagedFigures(show, outfit);
  if (!figures.length || figures.some((figure) => testIt(conditionsOf(figure)))) return "";
  const component = outfit.data.components.find(({ conditions }) => testIt(conditions));
  if (!component) return tr("It changes nothing that is drawn here.");
  const { name, resource } = component;
  return figures.some(({ data }) => data.resource === resource)
    ? tr("It changes the game's own {name}, which is drawn only from a rig.", { name })
    : tr("It changes {name} of the resource {resource}, which is not on the stage.", {
        name,
        resource: resource ?? "",
      });
}

/**
 * @param {Show} show
 * @param {Outfit} outfit
 * @param {number} index
 */
function optionField(show, outfit, index) {
  const { name, choices, when } = outfit.data.groups[index];
  const chips = distinctNames(choices.map((choice) => choice.name)).map((label, choice) => {
    const set = () => {
      outfit.select(outfit.choicesWith(index, choice));
      show.place = null;
    };
    const radios = `${outfit === show.outfits.mod ? "mod" : "baseline"}-${index}`;
    return tickRow({ name: radios }, { get: () => outfit.choices[index] === choice, set }, label);
  });
  const made = make(
    "fieldset",
    { className: "option" },
    make("legend", {}, name === "appearance" ? tr("Appearance") : name),
    make("div", { className: "chips" }, ...chips),
    followContent(
      make("p", { className: "hint" }),
      () => [outfit.choices, show.shown],
      () => [unavailableMessage(outfit, when) || unseenMessage(show, outfit, index)],
    ),
  );
  return follow(made, () => (made.disabled = outfit.effective[index] === null));
}

/**
 * @param {Show} show
 * @param {Outfit} outfit
 * @param {number} index
 */
function sliderField(show, outfit, index) {
  const { name, min, max, step, when } = outfit.data.parameters[index];
  const input = make("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}` });
  const holder = () => outfit.drivers.find((driver) => driver.holds(index))?.data.name;
  const tick = () => `${outfit.ticks()[index]}`;
  const hint = () => {
    const driver = holder();
    return (
      unavailableMessage(outfit, when) ||
      idleMessage(show, outfit, [{ kind: "morph", parameter: index }]) ||
      (driver ? tr("{driver} moves it. Dragging it stops that driver.", { driver }) : "")
    );
  };
  input.ariaLabel = name;
  input.oninput = acting(() => outfit.slide(index, input.valueAsNumber));
  return make(
    "div",
    { className: "slider" },
    row(make("h3", {}, name), followText(make("output", { ariaLive: "off" }), tick, true)),
    follow(
      input,
      () => Object.assign(input, { disabled: !outfit.holds(when), value: tick() }),
      true,
    ),
    followText(make("p", { className: "hint" }), hint),
  );
}

/**
 * @param {Show} show
 * @param {Outfit} outfit
 * @param {Driver} driver
 */
function driverField(show, outfit, driver) {
  const states = {
    stopped: tr("Stopped"),
    playing: tr("Playing"),
    paused: tr("Paused"),
    finished: tr("Finished"),
  };
  const speed = make("input", { type: "range", min: "0.1", max: "8", step: "0.05" });
  Object.assign(speed, { value: driver.speed, title: tr("Speed"), ariaLabel: tr("Speed") });
  speed.oninput = acting(() => (driver.speed = speed.valueAsNumber));
  const isHeld = () => driver.state === "playing" && !viewer.show.playing;
  const play = () => {
    if (!viewer.show.playing) viewer.togglePlaying();
    driver.play();
  };
  return make(
    "div",
    { className: "driver", role: "group", ariaLabel: driver.data.name },
    row(
      make("h3", {}, driver.data.name),
      followText(make("output", {}), () => states[isHeld() ? "paused" : driver.state], true),
    ),
    row(
      speed,
      followText(make("output", {}), () => `${driver.speed.toFixed(2)}×`),
      iconButton("play", tr("Play"), play),
      iconButton("pause", tr("Pause"), () => driver.pause()),
      iconButton("stop", tr("Stop"), () => driver.stop()),
    ),
    followText(make("p", { className: "hint" }), () =>
      idleMessage(show, outfit, driver.data.bindings),
    ),
  );
}

/**
 * @param {Show} show
 * @param {Outfit} outfit
 */
function outfitSections(show, outfit) {
  const { groups, parameters } = outfit.data;
  const clash = make("p", { className: "alert fail clash", role: "alert" });
  /** @type {HTMLElement[]} */
  const options = groups.map((_, i) => optionField(show, outfit, i));
  if (options.length) options.push(followText(clash, () => clashMessage(outfit)));
  return [
    { title: tr("Options"), fields: options },
    { title: tr("Sliders"), fields: parameters.map((_, i) => sliderField(show, outfit, i)) },
    { title: tr("Drivers"), fields: outfit.drivers.map((each) => driverField(show, outfit, each)) },
  ].flatMap(({ title, fields }) => (fields.length ? [section(title, ...fields)] : []));
}
