// What lives on the graphics card: programs, buffers and textures.

const ATTRIBUTE = { position: 0, normal: 1, uv: 2, heat: 3 };
const SHADOW_SIDE = 256;

class Program {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{vertex: string, fragment: string}} source
   */
  constructor(gl, source) {
    this.gl = gl;
    this.program = gl.createProgram();
    for (const { type, text } of [
      { type: gl.VERTEX_SHADER, text: source.vertex },
      { type: gl.FRAGMENT_SHADER, text: source.fragment },
    ]) {
      const shader = gl.createShader(type);
      if (!shader) continue;
      gl.shaderSource(shader, SHADER_HEAD + text);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS) && !gl.isContextLost())
      throw new Error(`${gl.getProgramInfoLog(this.program)}`);
    /** @type {Map<string, WebGLUniformLocation | null>} */
    this.locations = new Map();
  }

  /** @param {Record<string, boolean | number | number[]>} uniforms */
  use(uniforms) {
    const { gl, program, locations } = this;
    gl.useProgram(program);
    for (const [name, value] of Object.entries(uniforms)) {
      if (!locations.has(name)) locations.set(name, gl.getUniformLocation(program, name));
      const location = locations.get(name) ?? null;
      if (!Array.isArray(value)) gl.uniform1f(location, +value);
      else if (value.length === 3) gl.uniform3fv(location, value);
      else if (value.length === 4) gl.uniform4fv(location, value);
      else gl.uniformMatrix3fv(location, false, value);
    }
  }
}

class Graphics {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {() => void} redraw Called when a texture has been decoded.
   */
  constructor(gl, redraw) {
    this.gl = gl;
    this.redraw = redraw;
    /** @type {Map<unknown, {buffer: WebGLBuffer, version: number}>} By what each was filled from. */
    this.buffers = new Map();
    /** @type {Map<BlobNumber, WebGLTexture | null>} Null while it is being decoded. */
    this.textures = new Map();
    this.shadow = this.newTexture(gl.CLAMP_TO_EDGE);
    gl.texStorage2D(gl.TEXTURE_2D, 3, gl.R8, SHADOW_SIDE, SHADOW_SIDE);
    this.shadowTarget = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowTarget);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.shadow, 0);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  /** Lets go of all that came from a mod. */
  forget() {
    for (const { buffer } of this.buffers.values()) this.gl.deleteBuffer(buffer);
    for (const texture of this.textures.values()) this.gl.deleteTexture(texture);
    this.buffers = new Map();
    this.textures = new Map();
  }

  /** @param {number} wrap */
  newTexture(wrap) {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrap);
    return texture;
  }

  /**
   * Fills the buffer only if it is new, or holds another version.
   * @param {number} target
   * @param {unknown} key
   * @param {number} version
   * @param {() => ArrayBuffer | Float32Array} content
   */
  bindBuffer(target, key, version, content) {
    const { gl } = this;
    const known = this.buffers.get(key);
    const buffer = known?.buffer ?? gl.createBuffer();
    gl.bindBuffer(target, buffer);
    if (known?.version === version) return;
    gl.bufferData(target, content(), version === 0 ? gl.STATIC_DRAW : gl.DYNAMIC_DRAW);
    this.buffers.set(key, { buffer, version });
  }

  /** @param {BlobNumber} blob */
  bindTriangles(blob) {
    this.bindBuffer(this.gl.ELEMENT_ARRAY_BUFFER, `triangles ${blob}`, 0, () => readBlob(blob));
  }

  clearAttributes() {
    for (const attribute of Object.values(ATTRIBUTE)) this.gl.disableVertexAttribArray(attribute);
  }

  /**
   * @param {number} attribute
   * @param {Float32Array} vectors
   * @param {number} version NaN if they are new each time.
   * @param {unknown} key
   */
  feedVectors(attribute, vectors, version, key = vectors) {
    const { gl } = this;
    if (!vectors.length) return;
    this.bindBuffer(gl.ARRAY_BUFFER, key, version, () => vectors);
    gl.vertexAttribPointer(attribute, 3, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(attribute);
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
    this.bindBuffer(gl.ARRAY_BUFFER, blob, 0, () => readBlob(blob));
    gl.vertexAttribPointer(attribute, size, type, type === gl.UNSIGNED_BYTE, 0, 0);
    gl.enableVertexAttribArray(attribute);
  }

  /** @param {BlobNumber} blob */
  async decodeTexture(blob) {
    const { gl, textures } = this;
    textures.set(blob, null);
    const image = await createImageBitmap(new Blob([readBlob(blob)]), {
      premultiplyAlpha: "none",
      colorSpaceConversion: "none",
    });
    if (textures !== this.textures) return;
    textures.set(blob, this.newTexture(gl.REPEAT));
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.generateMipmap(gl.TEXTURE_2D);
    this.redraw();
  }

  /**
   * False if there is no picture, or none yet.
   * @param {BlobNumber | null} blob
   */
  bindTexture(blob) {
    if (blob !== null && !this.textures.has(blob)) this.decodeTexture(blob);
    const texture = blob === null ? null : (this.textures.get(blob) ?? null);
    this.gl.bindTexture(this.gl.TEXTURE_2D, texture);
    return texture !== null;
  }
}
