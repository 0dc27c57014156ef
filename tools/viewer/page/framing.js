// The space that figures take up in a whole motion, with any options and sliders.

const FRAMING_RATE = 30;
const MOST_FRAMING_MOMENTS = 150;
const FRAMING_SLICES = 32;

// prettier-ignore
const PROBE_DIRECTIONS = [
  [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1], [1, 1, -1], [1, -1, 1], [-1, 1, 1],
].flatMap((direction) => [direction, direction.map((part) => -part)]);

/**
 * @typedef {object} Framing
 * @property {number[]} centre
 * @property {number} size The larger of its height and its width.
 * @property {{height: number, radius: number}[]} rings Its outline, around the centre.
 */

/** @typedef {{vertex: number, point: number[]}} Probe */

/** @type {WeakMap<Mesh, Probe[]>} */
const knownProbes = new WeakMap();

/**
 * @param {Mesh} mesh
 * @param {number} vertex
 */
function heaviestBone({ data, weights, bones }, vertex) {
  let best = vertex * data.width;
  for (let slot = best; slot < (vertex + 1) * data.width; slot++)
    if (weights[slot] > weights[best]) best = slot;
  return data.width && weights[best] ? bones[best] : -1;
}

/**
 * The outermost vertices of each bone. Posing them alone is quick, and gives the mesh's outline.
 * @param {Mesh} mesh
 */
function findProbes(mesh) {
  const { low, high } = mesh.morph.range();
  /** @type {Map<number, {vertex: number, reach: number}[]>} */
  const byBone = new Map();
  for (let vertex = 0; vertex < low.length / 3; vertex++) {
    const bone = heaviestBone(mesh, vertex);
    const best = byBone.get(bone) ?? PROBE_DIRECTIONS.map(() => ({ vertex, reach: -Infinity }));
    byBone.set(bone, best);
    PROBE_DIRECTIONS.forEach((direction, i) => {
      let reach = 0;
      for (let axis = 0; axis < 3; axis++)
        reach += direction[axis] * (direction[axis] < 0 ? low : high)[3 * vertex + axis];
      if (reach > best[i].reach && reach < Infinity) best[i] = { vertex, reach };
    });
  }
  return [...byBone.values()].flatMap((best) =>
    best.map(({ vertex }, i) => ({
      vertex,
      point: PROBE_DIRECTIONS[i].map((part, axis) => (part < 0 ? low : high)[3 * vertex + axis]),
    })),
  );
}

/**
 * @param {Figure} figure With its bones posed.
 * @param {(point: number[]) => void} take
 */
function visitOutline(figure, take) {
  for (const actor of figure.actors) {
    if (!figure.hasTriangles()) actor.world.map(translationOf).forEach(take);
    for (const mesh of actor.meshes) {
      const probes = knownProbes.get(mesh) ?? findProbes(mesh);
      const matrix = Float64Array.from(actor.world[mesh.data.node]);
      knownProbes.set(mesh, probes);
      for (const { vertex, point } of probes) {
        if (mesh.data.width) mesh.blendInto(actor.skinMatrices, vertex, matrix);
        take(transformPoint(matrix, point));
      }
    }
  }
}

/**
 * @param {number[]} points Three finite numbers for each.
 * @returns {Framing}
 */
function framePoints(points) {
  if (!points.length) return { centre: [0, 0.5, 0], size: 1, rings: [{ height: 0, radius: 0.5 }] };
  const [low, high] = [points.slice(0, 3), points.slice(0, 3)];
  points.forEach((value, i) => {
    low[i % 3] = Math.min(low[i % 3], value);
    high[i % 3] = Math.max(high[i % 3], value);
  });
  const centre = low.map((bound, axis) => (bound + high[axis]) / 2);
  const height = high[1] - low[1];
  const radii = new Array(FRAMING_SLICES + 1).fill(0);
  for (let at = 0; at < points.length; at += 3) {
    const slice = height ? Math.round((FRAMING_SLICES * (points[at + 1] - low[1])) / height) : 0;
    const radius = Math.hypot(points[at] - centre[0], points[at + 2] - centre[2]);
    radii[slice] = Math.max(radii[slice], radius);
  }
  return {
    centre,
    size: Math.max(height, 2 * Math.max(...radii)) || 1,
    rings: radii.map((radius, slice) => ({
      height: height * (slice / FRAMING_SLICES - 0.5),
      radius,
    })),
  };
}

/**
 * @param {Figure[]} figures
 * @param {Map<string, Track>} tracks
 * @param {number} duration
 */
function frameMotion(figures, tracks, duration) {
  const steps = Math.min(Math.ceil(duration * FRAMING_RATE), MOST_FRAMING_MOMENTS);
  /** @type {number[]} */
  const points = [];
  for (let step = 0; step <= steps; step++) {
    for (const figure of figures) {
      figure.poseBones(tracks, steps && (duration * step) / steps);
      visitOutline(figure, (point) => point.every(Number.isFinite) && points.push(...point));
    }
  }
  return framePoints(points);
}
