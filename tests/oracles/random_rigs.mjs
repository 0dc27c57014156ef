// random_rigs.mjs COUNT writes 0.gltf, 1.gltf and so on, each with its .bin: legal rigs, always
// the same, that between them store their data in every way that glTF has.
import { writeFileSync } from "node:fs";

/** @typedef {Record<string, any>} Json */
/** @typedef {{ new (numbers: number[]): { buffer: ArrayBuffer }, BYTES_PER_ELEMENT: number }} TypedArray */
/** @typedef {{ componentType: number, Array: TypedArray, largest: number }} Component */

/** @type {Component} */
const F32 = { componentType: 5126, Array: Float32Array, largest: 1 };
/** @type {Component} */
const U8 = { componentType: 5121, Array: Uint8Array, largest: 255 };
/** @type {Component} */
const U16 = { componentType: 5123, Array: Uint16Array, largest: 65535 };
/** @type {Component} */
const I16 = { componentType: 5122, Array: Int16Array, largest: 32767 };
/** @type {Component} */
const U32 = { componentType: 5125, Array: Uint32Array, largest: 1 };
/** @type {Record<number, string>} */
const TYPES = { 1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4" };
const [BONES, VERTICES, TARGETS] = [6, 6, 2];

let state = 20261229;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
/** @type {(low: number, high: number) => number} */
const between = (low, high) => Math.fround(low + (high - low) * random());
/** @type {(bound: number) => number} */
const below = (bound) => Math.floor(random() * bound);
/** @type {<T>(...choices: T[]) => T} */
const oneOf = (...choices) => choices[below(choices.length)];
/** @type {<T>(length: number, make: (index: number) => T) => T[]} */
const several = (length, make) => Array.from({ length }, (_, index) => make(index));
const vector = (width = 3) => several(width, () => between(-1, 1));
const scaling = () => several(3, () => between(0.7, 1.3));

function quaternion() {
  const numbers = vector(4);
  return numbers.map((number) => number / Math.hypot(...numbers));
}

function matrix() {
  const [x, y, z, w] = quaternion();
  const axes = [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), 0],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), 0],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), 0],
  ];
  const scale = scaling().map((length) => length * oneOf(1, 1, -1));
  return [...axes.flatMap((axis, i) => axis.map((number) => number * scale[i])), ...vector(), 1];
}

class Rig {
  /** @type {Json} */
  json = { asset: { version: "2.0" }, accessors: [], bufferViews: [], meshes: [], skins: [] };
  bytes = Buffer.alloc(0);

  /**
   * @param {number[]} numbers
   * @param {Component} component
   * @param {number} [byteStride]
   */
  view(numbers, component, byteStride) {
    const added = Buffer.from(new component.Array(numbers).buffer);
    const view = { buffer: 0, byteOffset: this.bytes.length, byteLength: added.length, byteStride };
    this.bytes = Buffer.concat([this.bytes, added, Buffer.alloc(-added.length & 3)]);
    return this.json.bufferViews.push(view) - 1;
  }

  /**
   * @param {number[][]} items As they are stored.
   * @param {Component} component
   * @param {{normalized?: boolean, storage?: string}} how
   */
  accessor(items, component = F32, { normalized = false, storage = "packed" } = {}) {
    const width = items[0].length;
    const { componentType, Array } = component;
    /** @type {Json} */
    const accessor = { componentType, normalized, count: items.length, type: TYPES[width] };
    if (storage === "strided") {
      const padded = items.flatMap((item) => [...item, ...several(8 - width, () => 1)]);
      accessor.bufferView = this.view(padded, component, 8 * Array.BYTES_PER_ELEMENT);
    } else if (storage !== "sparse alone") {
      accessor.bufferView = this.view(items.flat(), component);
    }
    if (storage.startsWith("sparse")) {
      const places = [1, items.length - 1];
      const values = [items[2], items[0]];
      const type = oneOf(U8, U16, U32);
      accessor.sparse = {
        count: places.length,
        indices: { bufferView: this.view(places, type), componentType: type.componentType },
        values: { bufferView: this.view(values.flat(), component) },
      };
      items = items.map(
        (item, i) => values[places.indexOf(i)] ?? (storage === "sparse" ? item : item.map(() => 0)),
      );
    }
    accessor.min = several(width, (i) => Math.fround(Math.min(...items.map((item) => item[i]))));
    accessor.max = several(width, (i) => Math.fround(Math.max(...items.map((item) => item[i]))));
    return this.json.accessors.push(accessor) - 1;
  }

  /**
   * @param {number[][]} items
   * @param {Component} component
   * @param {string} [storage]
   */
  normalised(items, component, storage) {
    if (component === F32) return this.accessor(items, F32, { storage });
    const stored = items.map((item) => item.map((part) => Math.round(part * component.largest)));
    return this.accessor(stored, component, { normalized: true, storage });
  }

  /** @param {boolean} isSkinned */
  primitive(isSkinned) {
    /** @type {(storage: string) => number} */
    const points = (storage) =>
      this.normalised(
        several(VERTICES, () => vector()),
        storage === "strided" ? oneOf(F32, I16) : F32,
        storage,
      );
    /** @type {Json} */
    const attributes = { POSITION: points(oneOf("packed", "strided", "sparse")) };
    if (isSkinned) {
      const joints = several(VERTICES, (vertex) => several(4, (i) => (vertex + i) % BONES));
      // Fifteenths are exact in both integer types.
      const weights = several(VERTICES, () => [1 + below(4), 1 + below(4), 1 + below(4)]).map(
        ([a, b, c]) => [a, b, c, 15 - a - b - c].map((share) => share / 15),
      );
      attributes.JOINTS_0 = this.accessor(joints, oneOf(U8, U16));
      attributes.WEIGHTS_0 = this.normalised(weights, oneOf(F32, U8, U16));
    }
    const corners = several(9, (corner) => [(5 * corner) % VERTICES]);
    return {
      attributes,
      mode: oneOf(4, 4, 5, 6),
      indices: oneOf(true, false) ? this.accessor(corners, oneOf(U8, U16, U32)) : undefined,
      targets: several(TARGETS, () => ({ POSITION: points(oneOf("packed", "sparse alone")) })),
    };
  }

  /** @param {boolean} isSkinned */
  meshNode(isSkinned) {
    const first = this.primitive(isSkinned);
    const primitives = [first, oneOf({ ...first, mode: 4 }, this.primitive(isSkinned))];
    const mesh = this.json.meshes.push({ primitives, weights: oneOf(undefined, vector(TARGETS)) });
    const joints = several(BONES, (bone) => bone).sort(() => random() - 0.5);
    const inverseBindMatrices = below(3) ? this.accessor(several(BONES, matrix)) : undefined;
    return {
      name: oneOf("bone", "part"),
      mesh: mesh - 1,
      skin: isSkinned ? this.json.skins.push({ joints, inverseBindMatrices }) - 1 : undefined,
      weights: oneOf(undefined, vector(TARGETS)),
      translation: vector(),
    };
  }

  /** @param {string} path */
  sampler(path) {
    const interpolation = oneOf("LINEAR", "STEP", "CUBICSPLINE");
    const times = several(3, (key) => [between(0.1, 0.5) + key / 2]);
    const make = { translation: vector, rotation: quaternion, scale: scaling }[path];
    let values = times.map(() => (make ? make() : vector(TARGETS)));
    if (interpolation === "CUBICSPLINE")
      values = values.flatMap((value) => [vector(value.length), value, vector(value.length)]);
    const items = make ? values : values.flat().map((weight) => [weight]);
    const output = this.normalised(items, path === "weights" ? oneOf(F32, I16) : F32);
    return { interpolation, input: this.accessor(times), output };
  }

  animation() {
    /** @type {Json[]} */
    const nodes = this.json.nodes;
    const targets = nodes.flatMap(({ matrix, mesh }, node) =>
      (matrix ? [] : mesh === undefined ? ["translation", "rotation", "scale"] : ["weights"])
        .filter((path) => path === "weights" || below(3))
        .map((path) => ({ node, path })),
    );
    return {
      samplers: targets.map(({ path }) => this.sampler(path)),
      channels: targets.map((target, sampler) => ({ sampler, target })),
    };
  }

  /** @param {string} name */
  save(name) {
    /** @type {Json[]} */
    const nodes = several(BONES, (bone) => ({
      name: oneOf(undefined, "bone", "Bone_", `bone ${bone}`),
      ...(below(4)
        ? { translation: vector(), rotation: quaternion(), scale: scaling() }
        : { matrix: matrix() }),
    }));
    nodes.push(this.meshNode(true), this.meshNode(true), this.meshNode(false));
    const roots = oneOf([0], [BONES, 0]);
    nodes.forEach((_, node) => {
      if (!roots.includes(node)) (nodes[below(Math.min(node, BONES))].children ??= []).push(node);
    });
    const extensions = ["KHR_mesh_quantization"];
    Object.assign(this.json, { nodes, scenes: [{ nodes: roots }] });
    Object.assign(this.json, { extensionsUsed: extensions, extensionsRequired: extensions });
    this.json.animations = several(2, () => this.animation());
    const embedded = `data:application/octet-stream;base64,${this.bytes.toString("base64")}`;
    this.json.buffers = [{ uri: oneOf(`${name}.bin`, embedded), byteLength: this.bytes.length }];
    writeFileSync(`${name}.bin`, this.bytes);
    writeFileSync(`${name}.gltf`, JSON.stringify(this.json));
  }
}

for (let rig = 0; rig < Number(process.argv[2]); rig++) new Rig().save(`${rig}`);
