// Posing and skinning (spec/posing.md 4 to 7). Up to 16 influences count, so this runs on the
// processor, and the graphics card only draws.

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];

class Mesh {
  /** @param {MeshData} data */
  constructor(data) {
    this.data = data;
    this.base = new Float32Array(readBlob(data.positions));
    this.restNormals = new Float32Array(readBlob(data.normals));
    this.bones = new Uint16Array(readBlob(data.bones));
    this.weights = new Float32Array(readBlob(data.weights));
    this.morph = new Morph(this.base, data.channels ?? []);
    this.positions = new Float32Array(this.base.length);
    this.normals = new Float32Array(this.restNormals.length);
    /** Counts the changes to those two. */
    this.version = 0;
  }

  /**
   * @param {Float64Array} matrices World times inverse bind, for each node.
   * @param {number} vertex
   * @param {Float64Array} blend
   */
  blendInto(matrices, vertex, blend) {
    const { width } = this.data;
    if (this.weights[vertex * width] === 0) {
      blend.set(IDENTITY);
      return;
    }
    blend.fill(0);
    for (
      let slot = vertex * width;
      slot < (vertex + 1) * width && this.weights[slot] !== 0;
      slot++
    ) {
      const weight = this.weights[slot];
      const at = this.bones[slot] * MATRIX_SIZE;
      for (let i = 0; i < MATRIX_SIZE; i++) blend[i] += weight * matrices[at + i];
    }
  }

  /**
   * @param {Actor} actor
   * @param {number[]} ticks
   */
  skin(actor, ticks) {
    const rest = this.morph.positionsAt(ticks);
    this.version++;
    const { positions, normals, restNormals } = this;
    const m = Float64Array.from(actor.world[this.data.node]);
    for (let at = 0; at < rest.length; at += 3) {
      if (this.data.width) this.blendInto(actor.skinMatrices, at / 3, m);
      for (let axis = 0, row = 0; axis < 3; axis++, row += 4) {
        positions[at + axis] =
          m[row] * rest[at] + m[row + 1] * rest[at + 1] + m[row + 2] * rest[at + 2] + m[row + 3];
        if (!normals.length) continue;
        normals[at + axis] =
          m[row] * restNormals[at] +
          m[row + 1] * restNormals[at + 1] +
          m[row + 2] * restNormals[at + 2];
      }
    }
  }
}

class Actor {
  /** @param {ActorData} data */
  constructor(data) {
    this.data = data;
    this.order = new Uint32Array(readBlob(data.order));
    this.bind = new Float64Array(readBlob(data.bind));
    this.inverseBind = new Float64Array(readBlob(data.inverseBind));
    this.meshes = data.meshes.map((mesh) => new Mesh(mesh));
    this.world = data.nodes.map(() => IDENTITY);
    this.skinMatrices = new Float64Array(this.inverseBind.length);
  }

  /**
   * @param {Map<string, Track>} tracks
   * @param {number} time
   */
  poseBones(tracks, time) {
    for (const node of this.order) {
      const { key, parent } = this.data.nodes[node];
      // The key of a repeated name ends in _N, and falls back on the track of the name.
      const track = tracks.get(key) ?? tracks.get(key.split("_")[0]);
      const local = transformMatrix(
        track ? sampleTrack(track, time) : this.bind.subarray(node * TRANSFORM_SIZE),
      );

      this.world[node] = parent === null ? local : matrixProduct(this.world[parent], local);
      const at = node * MATRIX_SIZE;
      this.skinMatrices.set(matrixProduct(this.world[node], this.inverseBind.subarray(at)), at);
    }
  }

  /** The two ends of each drawn bone. A bone without a drawn parent has no length. */
  boneLines() {
    const { nodes } = this.data;
    return nodes.flatMap(({ parent, drawn }, node) => {
      const start = parent !== null && nodes[parent].drawn ? parent : node;
      return drawn ? [...translationOf(this.world[start]), ...translationOf(this.world[node])] : [];
    });
  }
}

/** @typedef {{index: number, first: number, count: number, material: MaterialData | null}} Part */
/** @typedef {{actor: Actor, mesh: Mesh, parts: Part[]}} Worn */

class Figure {
  /**
   * @param {FigureData} data
   * @param {Outfit} outfit
   */
  constructor(data, outfit) {
    this.data = data;
    this.actors = data.actors.map((actor) => new Actor(actor));
    this.outfit = outfit;
    /** What the meshes were last skinned for. */
    this.posedAs = "";
  }

  /** @returns {Worn[]} The meshes that the options leave something of. */
  wornMeshes(outfit = this.outfit) {
    /** @param {{when?: Condition} | null} thing */
    const isWorn = (thing) => outfit.holds(thing?.when ?? true);
    return this.actors.flatMap((actor) =>
      actor.meshes.flatMap((mesh) => {
        const parts = mesh.data.parts
          .map((part, index) => ({
            ...part,
            index,
            material: part.material === null ? null : actor.data.materials[part.material],
          }))
          .filter((part) => isWorn(part.material));
        return isWorn(mesh.data) && parts.length ? [{ actor, mesh, parts }] : [];
      }),
    );
  }

  hasTriangles() {
    return this.actors.some((actor) => actor.meshes.some(({ data }) => data.parts.length));
  }

  /**
   * @param {Map<string, Track>} tracks
   * @param {number} time
   */
  poseBones(tracks, time) {
    this.posedAs = "";
    for (const actor of this.actors) actor.poseBones(tracks, time);
  }

  /**
   * @param {{motion: number, tracks: Map<string, Track>, time: number}} moment
   */
  pose({ motion, tracks, time }) {
    const ticks = this.outfit.ticks();
    const wanted = `${motion} ${time} ${ticks} ${this.outfit.choices}`;
    if (wanted === this.posedAs) return;
    this.poseBones(tracks, time);
    for (const { actor, mesh } of this.wornMeshes()) mesh.skin(actor, ticks);
    this.posedAs = wanted;
  }
}
