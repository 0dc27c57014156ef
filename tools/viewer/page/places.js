// Going to where a finding shows: its variant, options, motion and frame, with the camera on it.

const HOT_SHARE = 0.85;
const CLOSEST_JUMP_ZOOM = 2.5;

/**
 * @param {Figure} figure Posed.
 * @param {PlaceData} place
 */
function culpritPosition(figure, { actor: index, bone }) {
  const actor = figure.actors[index ?? -1];
  const node = actor?.data.nodes.findIndex(({ key }) => key === bone) ?? -1;
  return node < 0 ? null : translationOf(actor.world[node]);
}

/**
 * The hottest vertices of the mesh at fault, or of all if the place names none.
 * @param {Figure} figure Posed.
 * @param {PlaceData} place
 */
function hotVertices(figure, place) {
  const maps = figure
    .wornMeshes()
    .filter(({ mesh }) => (place.mesh ?? mesh.data.id) === mesh.data.id)
    .map(({ mesh }) => ({
      mesh,
      heat: new Uint8Array(readBlob(place.heat[mesh.data.id] ?? null)),
    }));
  const most = Math.max(1, ...maps.map(({ heat }) => heat.reduce((a, b) => Math.max(a, b), 0)));
  /** @type {number[]} */
  const points = [];
  const facing = [0, 0, 0];
  for (const { mesh, heat } of maps) {
    heat.forEach((warmth, vertex) => {
      const point = mesh.positions.subarray(3 * vertex, 3 * vertex + 3);
      if (warmth < HOT_SHARE * most || !point.every(Number.isFinite)) return;
      points.push(...point);
      facing.forEach((_, axis) => (facing[axis] += mesh.normals[3 * vertex + axis] || 0));
    });
  }
  return { points, facing: facing.map((sum) => (3 * sum) / points.length) };
}

/**
 * @param {Show} show
 * @param {Figure} figure
 * @param {PlaceData} place
 */
function lookAtPlace(show, figure, place) {
  const whole = show.pose();
  const { points, facing } = hotVertices(figure, place);
  const culprit = culpritPosition(figure, place);
  if (culprit?.every(Number.isFinite)) points.push(...culprit);
  const orbit = (show.orbit = show.startingOrbit());
  if (!points.length) return;
  const part = framePoints(points);
  const zoom = points.length > 3 ? (0.6 * whole.size) / part.size : Infinity;
  if (zoom > 1) {
    orbit.zoom = Math.min(zoom, CLOSEST_JUMP_ZOOM);
    orbit.offset = part.centre.map((centre, axis) => (centre - whole.centre[axis]) / whole.size);
  }
  if (dotProduct(facing, cameraAxes(orbit).forward) > 0.3)
    orbit.azimuth = Math.atan2(facing[0], facing[2]) / RADIANS_PER_DEGREE;
}

/**
 * Changes only those of the user's options that keep a mesh from being seen as it was checked.
 * @param {Figure} figure
 * @param {OptionSelection} checked
 * @param {string | undefined} id The mesh's; without one, any mesh may matter.
 */
function revealMesh(figure, checked, id) {
  const { outfit } = figure;
  /** @param {number[]} choices */
  const partsWith = (choices) =>
    figure
      .wornMeshes(outfit.having(choices))
      .filter(({ mesh }) => (id ?? mesh.data.id) === mesh.data.id)
      .flatMap(({ mesh, parts }) => parts.map((part) => `${mesh.data.id} ${part.index}`));
  const needed = partsWith(checked.choices);
  /** @param {number[]} choices */
  const reveals = (choices) => {
    const parts = new Set(partsWith(choices));
    return outfit.having(choices).isLegal() && needed.every((part) => parts.has(part));
  };
  const wanted = outfit.choices;
  if (reveals(wanted)) return;
  outfit.select(checked.choices);
  wanted.forEach((choice, group) => {
    const nearer = outfit.choicesWith(group, choice);
    if (reveals(nearer)) outfit.select(nearer);
  });
}

/**
 * @param {Show} show
 * @param {number} variant
 * @param {string} [id] That of a mesh which must not stay hidden.
 */
function revealVariant(show, variant, id) {
  if (!show.shown[variant]) show.chooseVariants(show.shown.map((_, i) => i === variant));
  const figure = show.figure(show.mod.variants[variant].figure);
  show.look.meshes = true;
  for (const pane of show.panes().filter((each) => each.figure === figure)) {
    for (const { mesh, key } of show.namedMeshes(pane))
      if ((id ?? mesh.data.id) === mesh.data.id) show.hidden.delete(key);
  }
  return figure;
}

/**
 * @param {Show} show
 * @param {PlaceData} place
 */
function goToPlace(show, place) {
  const figure = revealVariant(show, place.variant, place.mesh);
  const { outfit } = figure;
  const checked = show.mod.selections[place.selection];
  if (checked) revealMesh(figure, checked, place.mesh);
  outfit.data.parameters.forEach(({ start }, i) => {
    if (checked && checked.ticks[i] !== start) outfit.slide(i, checked.ticks[i]);
  });
  for (const driver of outfit.drivers) {
    if (driver.data.playing) Object.assign(driver, new Driver(driver.data));
  }
  show.chooseMotion(place.motion ?? REST);
  show.seek(place.time);
  show.playing = false;
  show.place = place;
  lookAtPlace(show, figure, place);
}

/**
 * For a finding about the manifest: shows its options, or the mesh that it points into.
 * @param {Show} show
 * @param {Finding} finding
 * @returns {(() => void) | null}
 */
function manifestJump(show, { options = "", pointer }) {
  const { variants, figures, selections } = show.mod;
  const outfit = show.outfits.mod;
  const source = Number(/^\/meshes\/(\d+)/.exec(pointer ?? "")?.[1]);
  const meshes = variants.map(({ figure }) =>
    figures[figure].actors[0].meshes.find((mesh) => mesh.source === source),
  );
  const variant = meshes.findIndex((mesh) => mesh !== undefined);
  const id = meshes[variant]?.id;
  const hasOptions = !!options && outfit.data.groups.length > 0;
  if (id === undefined && !hasOptions) return null;
  return () => {
    const figure = revealVariant(show, Math.max(variant, 0), id);
    /** @param {OptionSelection | null} selection */
    const showsMesh = (selection) =>
      selection &&
      figure.wornMeshes(outfit.having(selection.choices)).some(({ mesh }) => mesh.data.id === id);
    const checked = selections.find(showsMesh);
    if (hasOptions) outfit.select(choicesOfText(outfit, options));
    else if (checked) revealMesh(figure, checked, id);
    show.place = null;
    show.orbit = show.startingOrbit();
  };
}

/**
 * @param {Outfit} outfit
 * @param {string} options Such as "hat:on&dye:red", or the appearance of a 1.0 package.
 */
function choicesOfText(outfit, options) {
  const pairs = options.includes(":")
    ? options.split("&").map((pair) => pair.split(":"))
    : [[outfit.data.groups[0].id, options]];
  return outfit.choicesNamed(pairs.map(([group, choice]) => [group, choice]));
}

/**
 * @param {Show} show
 * @param {Finding} finding One of the mod's, or one like it from another report.
 * @returns {(() => void) | null} Null if it has no place on the stage.
 */
function jumpOf(show, finding) {
  const { places, findings } = show.mod;
  const ofRule = places.filter((place) => findings[place.finding].rule === finding.rule);
  /** @param {(own: Finding) => boolean} test */
  const first = (test) => ofRule.find((place) => test(findings[place.finding]));
  const place = findings.includes(finding)
    ? first((own) => own === finding)
    : (first((own) => own.message === finding.message && own.member === finding.member) ??
      first((own) => own.member === finding.member) ??
      ofRule[0]);
  return place ? () => goToPlace(show, place) : manifestJump(show, finding);
}
