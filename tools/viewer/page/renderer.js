// Drawing posed figures with WebGL2, a pane for each.

const COLOURS = {
  mod: { back: [38, 41, 48], surface: [222, 205, 180] },
  baseline: { back: [28, 31, 37], surface: [165, 180, 205] },
  bone: [60, 255, 110],
  culprit: [255, 70, 255],
};
const ATTRIBUTE = { position: 0, normal: 1, uv: 2, heat: 3 };

/** @typedef {{figure: Figure, isBaseline: boolean, finding: FindingData | null}} Pane */
/** @typedef {{bones: boolean, meshes: boolean, textures: boolean, orbit: Orbit}} Look */

/**
 * The grid in which standing figures come out largest.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 */
function paneGrid(count, width, height) {
  let best = { columns: 1, rows: 1, size: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const rows = Math.ceil(count / columns);
    const size = Math.min((2 * width) / columns, height / rows);
    if (size > best.size) best = { columns, rows, size };
  }
  return {
    ...best,
    width: Math.floor(width / best.columns),
    height: Math.floor(height / best.rows),
  };
}

class Renderer {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {() => void} redraw Called when a texture has been decoded.
   */
  constructor(gl, redraw) {
    this.gl = gl;
    this.redraw = redraw;
    this.program = linkProgram(gl);
    this.streams = { positions: gl.createBuffer(), normals: gl.createBuffer() };
    /** @type {Map<string, WebGLBuffer | null>} */
    this.buffers = new Map();
    /** @type {Map<BlobNumber, WebGLTexture | null>} Null while it is being decoded. */
    this.textures = new Map();
    gl.useProgram(this.program);
    gl.frontFace(gl.CW);
    gl.enable(gl.SCISSOR_TEST);
  }

  /** @param {string} name */
  uniform(name) {
    return this.gl.getUniformLocation(this.program, name);
  }

  /**
   * @param {number[]} colour
   * @param {{lit?: boolean, textured?: boolean, cutsOut?: boolean, heated?: boolean}} switches
   */
  shade(colour, switches) {
    const all = { lit: false, textured: false, cutsOut: false, heated: false, ...switches };
    for (const [name, on] of Object.entries(all)) this.gl.uniform1i(this.uniform(name), +on);
    this.gl.uniform3fv(
      this.uniform("colour"),
      colour.map((part) => part / 255),
    );
  }

  /**
   * @param {number} target
   * @param {BlobNumber} blob
   */
  bindBlob(target, blob) {
    const key = `${target} ${blob}`;
    const known = this.buffers.get(key);
    const buffer = known ?? this.gl.createBuffer();
    this.gl.bindBuffer(target, buffer);
    if (!known) this.gl.bufferData(target, readBlob(blob), this.gl.STATIC_DRAW);
    this.buffers.set(key, buffer);
  }

  /**
   * @param {number} attribute
   * @param {number} size
   * @param {number} type
   * @param {BlobNumber | null} blob
   */
  feedBlob(attribute, size, type, blob) {
    const { gl } = this;
    if (blob === null) return;
    this.bindBlob(gl.ARRAY_BUFFER, blob);
    gl.vertexAttribPointer(attribute, size, type, type === gl.UNSIGNED_BYTE, 0, 0);
    gl.enableVertexAttribArray(attribute);
  }

  /**
   * Starts a draw with these two attributes and no other.
   * @param {Float32Array} positions
   * @param {Float32Array} [normals]
   */
  feedVertices(positions, normals) {
    const { gl } = this;
    for (const attribute of Object.values(ATTRIBUTE)) gl.disableVertexAttribArray(attribute);
    for (const { attribute, buffer, vectors } of [
      { attribute: ATTRIBUTE.position, buffer: this.streams.positions, vectors: positions },
      { attribute: ATTRIBUTE.normal, buffer: this.streams.normals, vectors: normals },
    ]) {
      if (!vectors?.length) continue;
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, vectors, gl.STREAM_DRAW);
      gl.vertexAttribPointer(attribute, 3, gl.FLOAT, false, 0, 0);
      gl.enableVertexAttribArray(attribute);
    }
  }

  /** @param {BlobNumber} blob */
  async decodeTexture(blob) {
    const { gl } = this;
    this.textures.set(blob, null);
    const image = await createImageBitmap(new Blob([readBlob(blob)]), {
      premultiplyAlpha: "none",
      colorSpaceConversion: "none",
    });
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    this.textures.set(blob, texture);
    this.redraw();
  }

  /**
   * False if the material has no picture, or none yet.
   * @param {MaterialData} material
   * @param {Outfit} outfit
   */
  bindTexture(material, outfit) {
    const { image } = material.alternatives?.find(({ when }) => outfit.holds(when)) ?? material;
    if (image === null) return false;
    if (!this.textures.has(image)) this.decodeTexture(image);
    const texture = this.textures.get(image) ?? null;
    this.gl.bindTexture(this.gl.TEXTURE_2D, texture);
    return texture !== null;
  }

  /**
   * @param {Pane} pane
   * @param {Worn} worn
   * @param {BlobNumber | null} heat
   * @param {Look} look
   */
  drawMesh({ figure, isBaseline, finding }, { mesh, parts }, heat, look) {
    const { gl } = this;
    const { data } = mesh;
    if (data.triangles === null) return;

    this.feedVertices(mesh.positions, mesh.normals);
    this.feedBlob(ATTRIBUTE.uv, 2, gl.FLOAT, data.uvs);
    this.feedBlob(ATTRIBUTE.heat, 1, gl.UNSIGNED_BYTE, heat);
    this.bindBlob(gl.ELEMENT_ARRAY_BUFFER, data.triangles);
    for (const { first, count, material } of parts) {
      const textured =
        look.textures &&
        data.uvs !== null &&
        material !== null &&
        this.bindTexture(material, figure.outfit);
      if (material?.twoSided || ["winding", "diagnosis"].includes(finding?.metric ?? "")) gl.disable(gl.CULL_FACE);
      else gl.enable(gl.CULL_FACE);
      this.shade(COLOURS[isBaseline ? "baseline" : "mod"].surface, {
        lit: true,
        textured,
        cutsOut: material?.cutsOut ?? false,
        heated: heat !== null,
      });
      const bytesPerTriangle = 3 * Uint32Array.BYTES_PER_ELEMENT;
      gl.drawElements(gl.TRIANGLES, 3 * count, gl.UNSIGNED_INT, bytesPerTriangle * first);
    }
  }

  /**
   * @param {number[]} points
   * @param {number[]} colour
   * @param {number} size
   */
  drawJoints(points, colour, size) {
    const { gl } = this;
    this.feedVertices(new Float32Array(points));
    this.shade(colour, {});
    gl.uniform1f(this.uniform("pointSize"), size * devicePixelRatio);
    gl.drawArrays(gl.LINES, 0, points.length / 3);
    gl.drawArrays(gl.POINTS, 0, points.length / 3);
  }

  /**
   * @param {Pane} pane
   * @param {Look} look
   */
  drawPane(pane, look) {
    const { gl } = this;
    const { figure, finding } = pane;
    this.clear(COLOURS[pane.isBaseline ? "baseline" : "mod"].back);
    gl.enable(gl.DEPTH_TEST);
    figure.wornMeshes().forEach((worn, i) => {
      if (look.meshes && worn.mesh.shown) this.drawMesh(pane, worn, finding?.heat[i] ?? null, look);
    });
    gl.disable(gl.DEPTH_TEST);
    if (look.bones)
      this.drawJoints(
        figure.actors.flatMap((actor) => actor.boneLines()),
        COLOURS.bone,
        3,
      );
    if (finding && finding.actor !== null && finding.node !== null) {
      this.drawJoints(
        translationOf(figure.actors[finding.actor].world[finding.node]),
        COLOURS.culprit,
        9,
      );
    }
  }

  /** @param {number[]} colour */
  clear([red, green, blue]) {
    this.gl.clearColor(red / 255, green / 255, blue / 255, 1);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT | this.gl.DEPTH_BUFFER_BIT);
  }

  /**
   * @param {Pane[]} panes
   * @param {Look} look
   * @param {Framing} framing
   */
  draw(panes, look, framing) {
    const { gl } = this;
    const { width, height } = gl.canvas;
    const grid = paneGrid(panes.length, width, height);
    const camera = cameraUniforms(look.orbit, framing, grid.height / grid.width);
    gl.uniformMatrix3fv(this.uniform("axes"), false, camera.axes);
    gl.uniform3fv(this.uniform("eye"), camera.eye);
    gl.uniform3fv(this.uniform("lens"), camera.lens);
    gl.scissor(0, 0, width, height);
    this.clear(COLOURS.baseline.back);
    panes.forEach((pane, i) => {
      const left = (i % grid.columns) * grid.width;
      const bottom = height - (Math.floor(i / grid.columns) + 1) * grid.height;
      gl.viewport(left, bottom, grid.width, grid.height);
      gl.scissor(left, bottom, grid.width, grid.height);
      this.drawPane(pane, look);
    });
  }
}

/** @param {WebGL2RenderingContext} gl */
function linkProgram(gl) {
  const program = gl.createProgram();
  const vertex = gl.createShader(gl.VERTEX_SHADER);
  const fragment = gl.createShader(gl.FRAGMENT_SHADER);
  if (!program || !vertex || !fragment) throw new Error("WebGL2 has stopped working.");
  gl.shaderSource(vertex, VERTEX_SHADER);
  gl.shaderSource(fragment, FRAGMENT_SHADER);
  for (const shader of [vertex, fragment]) {
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error(`${gl.getProgramInfoLog(program)}`);
  return program;
}
