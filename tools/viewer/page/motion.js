// Sampling a motion (spec/posing.md 2 and 3). A transform is 14 numbers: position, rotation, scale
// and scale rotation.

const TRANSFORM_SIZE = 14;
const CHANNELS = [
  { at: 0, size: 3 },
  { at: 3, size: 4 },
  { at: 7, size: 3 },
  { at: 10, size: 4 },
];

/** @typedef {{rest: Float32Array, channels: Float32Array[]}} Track */

/**
 * @param {MotionData} data
 * @returns {Map<string, Track>} The first track of each name.
 */
function readTracks(data) {
  const counts = new Uint32Array(readBlob(data.keyCounts));
  const numbers = new Float32Array(readBlob(data.numbers));
  let at = 0;
  /** @param {number} count */
  const take = (count) => numbers.subarray(at, (at += count));
  const tracks = new Map();
  data.tracks.forEach((name, track) => {
    const rest = take(TRANSFORM_SIZE);
    const channels = CHANNELS.map(({ size }, kind) => take(counts[4 * track + kind] * (size + 1)));
    if (!tracks.has(name)) tracks.set(name, { rest, channels });
  });
  return tracks;
}

/** @param {ArrayLike<number>} quaternion */
function unitQuaternion(quaternion) {
  const [x, y, z, w] = [quaternion[0], quaternion[1], quaternion[2], quaternion[3]];
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  return length === 0 ? [0, 0, 0, 1] : [x / length, y / length, z / length, w / length];
}

/**
 * The two keys around a time, and how far the time is from one to the other.
 * @param {Float32Array} keys
 * @param {number} stride
 * @param {number} time
 */
function spanAt(keys, stride, time) {
  let before = 0;
  let after = keys.length / stride - 1;
  if (time <= keys[0]) after = 0;
  else if (time >= keys[after * stride]) before = after;
  while (after - before > 1) {
    const middle = (before + after) >> 1;
    if (keys[middle * stride] <= time) before = middle;
    else after = middle;
  }
  const start = keys[before * stride];
  return {
    from: keys.subarray(before * stride + 1, (before + 1) * stride),
    to: keys.subarray(after * stride + 1, (after + 1) * stride),
    fraction: before === after ? 0 : (time - start) / (keys[after * stride] - start),
  };
}

/**
 * @param {Float32Array} keys
 * @param {number} size 3 for a vector, 4 for a quaternion.
 * @param {number} time
 */
function sampleChannel(keys, size, time) {
  const span = spanAt(keys, size + 1, time);
  if (size === 3)
    return Array.from(span.from, (from, i) => from + (span.to[i] - from) * span.fraction);
  const from = unitQuaternion(span.from);
  const to = unitQuaternion(span.to);
  const side = from.reduce((dot, part, i) => dot + part * to[i], 0) < 0 ? -1 : 1;
  return unitQuaternion(from.map((part, i) => part + (side * to[i] - part) * span.fraction));
}

/**
 * @param {Track} track
 * @param {number} time
 */
function sampleTrack(track, time) {
  const transform = Float64Array.from(track.rest);
  CHANNELS.forEach(({ at, size }, kind) => {
    if (track.channels[kind].length)
      transform.set(sampleChannel(track.channels[kind], size, time), at);
  });
  return transform;
}
