// The camera of `render` (ref/image/canvas.c). Space is left-handed with Y up.

const RADIANS_PER_DEGREE = Math.PI / 180;
const FOCAL_LENGTH = 1 / Math.tan(16 * RADIANS_PER_DEGREE);

/** @typedef {{azimuth: number, elevation: number, zoom: number, pan: number[]}} Orbit */
/** @typedef {{centre: number[], height: number, across: number}} Framing */

/**
 * @param {Figure[]} figures Posed.
 * @returns {Framing}
 */
function frameFigures(figures) {
  const low = [Infinity, Infinity, Infinity];
  const high = low.map((bound) => -bound);
  for (const { mesh } of figures.flatMap((figure) => figure.wornMeshes())) {
    mesh.positions.forEach((value, i) => {
      if (!Number.isFinite(value)) return;
      low[i % 3] = Math.min(low[i % 3], value);
      high[i % 3] = Math.max(high[i % 3], value);
    });
  }
  return {
    centre: low.map((bound, axis) => (bound + high[axis]) / 2),
    height: high[1] - low[1],
    across: Math.hypot(high[0] - low[0], high[2] - low[2]),
  };
}

/**
 * The shaders' uniforms for one pane.
 * @param {Orbit} orbit
 * @param {Framing} framing
 * @param {number} shape The pane's height over its width.
 */
function cameraUniforms(orbit, framing, shape) {
  const azimuth = orbit.azimuth * RADIANS_PER_DEGREE;
  const elevation = orbit.elevation * RADIANS_PER_DEGREE;
  const [sinAz, cosAz] = [Math.sin(azimuth), Math.cos(azimuth)];
  const [sinEl, cosEl] = [Math.sin(elevation), Math.cos(elevation)];
  const right = [-cosAz, 0, sinAz];
  const up = [-sinAz * sinEl, cosEl, -cosAz * sinEl];
  const forward = [-sinAz * cosEl, -sinEl, -cosAz * cosEl];
  const size = Math.max(framing.height, framing.across * shape);
  const distance = (2 * size) / orbit.zoom;
  const eye = framing.centre.map(
    (centre, i) =>
      centre + size * (orbit.pan[0] * right[i] + orbit.pan[1] * up[i]) - distance * forward[i],
  );
  return {
    axes: [...right, ...up, ...forward],
    eye,
    lens: [FOCAL_LENGTH * shape, FOCAL_LENGTH, distance / 100],
  };
}
