// The camera. As in `render`, space is left-handed with Y up, and the field of view is 32 degrees.

const RADIANS_PER_DEGREE = Math.PI / 180;
const FOCAL_LENGTH = 1 / Math.tan(16 * RADIANS_PER_DEGREE);
const FRAMING_MARGIN = 1.08;
const ZOOM = { least: 0.1, most: 40 };

/**
 * @typedef {object} Orbit
 * @property {number} azimuth
 * @property {number} elevation
 * @property {number} zoom
 * @property {number[]} offset Of what is looked at from the framing's centre, in units of its size.
 */

/** @typedef {{right: number[], up: number[], forward: number[]}} Axes */
/** @typedef {Axes & {eye: number[], distance: number, shape: number}} Camera */

/**
 * @param {{azimuth: number, elevation: number}} angles
 * @returns {Axes}
 */
function cameraAxes(angles) {
  const azimuth = angles.azimuth * RADIANS_PER_DEGREE;
  const elevation = angles.elevation * RADIANS_PER_DEGREE;
  const [sinAz, cosAz] = [Math.sin(azimuth), Math.cos(azimuth)];
  const [sinEl, cosEl] = [Math.sin(elevation), Math.cos(elevation)];
  return {
    right: [-cosAz, 0, sinAz],
    up: [-sinAz * sinEl, cosEl, -cosAz * sinEl],
    forward: [-sinAz * cosEl, -sinEl, -cosAz * cosEl],
  };
}

/**
 * From how far all of the framing is seen, from whichever side.
 * @param {Framing} framing
 * @param {number} elevation
 * @param {number} shape
 */
function fittingDistance({ rings, size }, elevation, shape) {
  const angle = elevation * RADIANS_PER_DEGREE;
  const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
  const distances = rings.flatMap(({ height, radius }) => [
    height * sine + radius * Math.hypot(FOCAL_LENGTH * shape, cosine),
    ...[radius, -radius].map(
      (near) =>
        height * sine + near * cosine + FOCAL_LENGTH * Math.abs(height * cosine - near * sine),
    ),
  ]);
  return FRAMING_MARGIN * Math.max(...distances, size);
}

/**
 * @param {Orbit} orbit
 * @param {Framing} framing
 * @param {number} shape The pane's height over its width.
 * @returns {Camera}
 */
function placeCamera(orbit, framing, shape) {
  const axes = cameraAxes(orbit);
  const distance = fittingDistance(framing, orbit.elevation, shape) / orbit.zoom;
  const eye = framing.centre.map(
    (centre, i) => centre + framing.size * orbit.offset[i] - distance * axes.forward[i],
  );
  return { ...axes, eye, distance, shape };
}

/**
 * @param {Orbit} orbit
 * @param {number} sideways In degrees.
 * @param {number} upwards
 */
function turnCamera(orbit, sideways, upwards) {
  orbit.azimuth += sideways;
  orbit.elevation = clamp(orbit.elevation + upwards, -90, 90);
}

/**
 * @param {Orbit} orbit
 * @param {number} factor
 */
function zoomCamera(orbit, factor) {
  orbit.zoom = clamp(orbit.zoom * factor, ZOOM.least, ZOOM.most);
}

/**
 * Moves the figure across its pane.
 * @param {{orbit: Orbit, framing: Framing, shape: number}} view
 * @param {number} rightwards In heights of the pane.
 * @param {number} downwards
 */
function moveCamera({ orbit, framing, shape }, rightwards, downwards) {
  const { right, up, distance } = placeCamera(orbit, framing, shape);
  const scale = (2 * distance) / FOCAL_LENGTH / framing.size;
  orbit.offset = orbit.offset.map(
    (was, i) => was + scale * (downwards * up[i] - rightwards * right[i]),
  );
}
