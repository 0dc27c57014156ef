// What overrides and drivers write to a package's materials (spec/drivers.md 5).

// The game's shaders are not known, so only colours with these usual names can be drawn.
const TINT_PROPERTY = /^_(Base|Main|Tint)?Color$|^_Tint$/;
const GLOW_PROPERTY = /^_Emissi(on|ve)Color$/;

/**
 * The part of a mesh that a binding writes to, if any.
 * @param {Outfit} outfit
 * @param {Worn} worn
 * @param {MaterialBinding} binding
 */
function boundPart({ data: { components } }, { mesh, parts }, binding) {
  const { component } = mesh.data;
  if (component === undefined) return undefined;
  const ofResource = components.filter((each) => each.resource === components[component].resource);
  return ofResource[binding.component] === components[component] ? parts[binding.slot] : undefined;
}

/**
 * @param {Outfit} outfit
 * @param {Worn} worn
 * @param {Part} part
 * @returns {MaterialValue[]} The last one written of each name.
 */
function materialValues(outfit, worn, part) {
  /** @param {Driver[]} drivers */
  const written = (drivers) =>
    drivers.flatMap((driver) =>
      driver.data.bindings.flatMap((binding) =>
        binding.kind !== "morph" && boundPart(outfit, worn, binding) === part
          ? [{ kind: binding.kind, name: binding.name, value: driver.output(binding) }]
          : [],
      ),
    );
  const { drivers } = outfit;
  const values = [
    ...written(drivers.filter((driver) => driver.state === "stopped" && driver.hasPlayed)),
    ...(worn.mesh.data.overrides?.[part.index] ?? []),
    ...written(drivers.filter((driver) => driver.state !== "stopped")),
  ];
  return [...new Map(values.map((each) => [`${each.kind} ${each.name}`, each])).values()];
}

/** @param {MaterialValue} value */
function isDrawn({ kind, name }) {
  return kind === "color" && (TINT_PROPERTY.test(name) || GLOW_PROPERTY.test(name));
}

/** @param {MaterialValue[]} values */
function materialColours(values) {
  const colours = values.filter(isDrawn);
  /** @param {RegExp} property */
  const named = (property) => colours.find(({ name }) => property.test(name))?.value.slice(0, 3);
  return { tint: named(TINT_PROPERTY) ?? [1, 1, 1], glow: named(GLOW_PROPERTY) ?? [0, 0, 0] };
}
