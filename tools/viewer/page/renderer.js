// Drawing posed figures with WebGL2. The canvas is clear, so the stage's colour shows through.

const CLAY = { mod: [0.78, 0.72, 0.64], baseline: [0.58, 0.65, 0.77] };
const CULPRIT_COLOUR = [0.85, 0.1, 0.85];
const PALETTES = {
  light: { floor: [1, 1, 1, 0.3], line: [0.3, 0.35, 0.46, 0.36], bone: [0.05, 0.25, 0.85] },
  dark: { floor: [0.42, 0.47, 0.58, 0.24], line: [0.7, 0.75, 0.87, 0.22], bone: [0.2, 0.6, 1] },
};

/** @typedef {{left: number, top: number, width: number, height: number}} Area In canvas pixels. */
/** @typedef {Record<"axes" | "eye" | "lens" | "ground", number[]>} ViewUniforms */

class Renderer {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {() => void} redraw
   */
  constructor(gl, redraw) {
    this.gl = gl;
    this.graphics = new Graphics(gl, redraw);
    this.surface = new Program(gl, SHADERS.surface);
    this.shadow = new Program(gl, SHADERS.shadow);
    this.floor = new Program(gl, SHADERS.floor);
    this.bones = new Program(gl, SHADERS.bones);
    gl.frontFace(gl.CW);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /**
   * @param {number} capability
   * @param {boolean} on
   */
  enable(capability, on) {
    if (on) this.gl.enable(capability);
    else this.gl.disable(capability);
  }

  /** @param {Mesh} mesh */
  feedShape({ data, positions, version }) {
    this.graphics.clearAttributes();
    this.graphics.feedVectors(ATTRIBUTE.position, positions, version);
    if (data.triangles !== null) this.graphics.bindTriangles(data.triangles);
  }

  /** @param {Part} part */
  drawPart({ first, count }) {
    const { gl } = this;
    const bytesPerTriangle = 3 * Uint32Array.BYTES_PER_ELEMENT;
    if (count) gl.drawElements(gl.TRIANGLES, 3 * count, gl.UNSIGNED_INT, bytesPerTriangle * first);
  }

  /**
   * @param {Pane} pane
   * @param {Worn} worn
   * @param {boolean} textures
   */
  drawMesh({ figure, isBaseline, place }, worn, textures) {
    const { gl, graphics } = this;
    const { outfit } = figure;
    const { data, normals, version } = worn.mesh;
    // Inside-out faces are what these findings are about, so they must not be culled.
    const showsBacks = ["winding", "diagnosis"].includes(place?.metric ?? "");
    this.feedShape(worn.mesh);
    graphics.feedVectors(ATTRIBUTE.normal, normals, version);
    graphics.feedBlob(ATTRIBUTE.uv, 2, gl.FLOAT, data.uvs);
    graphics.feedBlob(ATTRIBUTE.heat, 1, gl.UNSIGNED_BYTE, place?.heat[data.id] ?? null);
    for (const part of worn.parts) {
      const { material } = part;
      const picture = material?.alternatives?.find(({ when }) => outfit.holds(when)) ?? material;
      const image = textures && data.uvs !== null ? (picture?.image ?? null) : null;
      this.enable(gl.CULL_FACE, !material?.twoSided && !showsBacks);
      this.surface.use({
        colour: isBaseline ? CLAY.baseline : CLAY.mod,
        ...materialColours(materialValues(outfit, worn, part)),
        textured: graphics.bindTexture(image),
        cutsOut: material?.cutsOut ?? false,
        heated: place !== null,
      });
      this.drawPart(part);
    }
  }

  /**
   * @param {Worn[]} meshes
   * @param {ViewUniforms} view
   */
  castShadow(meshes, view) {
    const { gl, graphics } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, graphics.shadowTarget);
    gl.viewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.disable(gl.CULL_FACE);
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.MAX);
    this.shadow.use(view);
    for (const { mesh, parts } of meshes) {
      this.feedShape(mesh);
      for (const part of parts) this.drawPart(part);
    }
    gl.blendEquation(gl.FUNC_ADD);
    gl.disable(gl.BLEND);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  /**
   * At a height of 0, and so thin that what sinks below it is still seen.
   * @param {ViewUniforms} view
   * @param {typeof PALETTES.light} palette
   */
  drawFloor(view, palette) {
    const { gl, graphics } = this;
    const wanted = view.ground[2] / 6;
    const decade = 10 ** Math.floor(Math.log10(wanted));
    const spacing = decade * ([5, 2].find((step) => step * decade <= wanted) ?? 1);
    gl.bindTexture(gl.TEXTURE_2D, graphics.shadow);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.disable(gl.CULL_FACE);
    gl.enable(gl.BLEND);
    graphics.clearAttributes();
    this.floor.use({ ...view, spacing, colour: palette.floor, lineColour: palette.line });
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    gl.disable(gl.BLEND);
  }

  /**
   * @param {number} mode
   * @param {number[]} points
   * @param {{colour: number[], size: number, hole: number}} style
   */
  drawMarks(mode, points, { colour, size, hole }) {
    this.graphics.clearAttributes();
    this.graphics.feedVectors(ATTRIBUTE.position, new Float32Array(points), NaN, "marks");
    this.bones.use({ colour, pointSize: size * pixelRatio(), hole });
    this.gl.drawArrays(mode, 0, points.length / 3);
  }

  /**
   * @param {Pane} pane
   * @param {Area} area
   * @param {Show} show
   * @param {typeof PALETTES.light} palette
   */
  drawPane(pane, area, show, palette) {
    const { gl } = this;
    const { look, framing } = show;
    const camera = placeCamera(show.orbit, framing, area.height / area.width);
    const view = {
      axes: [...camera.right, ...camera.up, ...camera.forward],
      eye: camera.eye,
      lens: [FOCAL_LENGTH * camera.shape, FOCAL_LENGTH, camera.distance / 50],
      ground: [framing.centre[0], framing.centre[2], 1.15 * framing.size],
    };
    const meshes = show.drawnMeshes(pane);
    if (look.floor) this.castShadow(meshes, view);
    gl.viewport(area.left, gl.canvas.height - area.top - area.height, area.width, area.height);
    gl.enable(gl.DEPTH_TEST);
    this.surface.use(view);
    for (const worn of meshes) this.drawMesh(pane, worn, look.textures);
    if (look.floor) this.drawFloor(view, palette);

    gl.disable(gl.DEPTH_TEST);
    this.bones.use(view);
    if (show.showsBones(pane)) {
      const ends = pane.figure.actors.flatMap((actor) => actor.boneLines());
      this.drawMarks(gl.LINES, ends, { colour: palette.bone, size: 1, hole: -1 });
      this.drawMarks(gl.POINTS, ends, { colour: palette.bone, size: 6, hole: 0 });
    }
    const culprit = pane.place && culpritPosition(pane.figure, pane.place);
    if (culprit)
      this.drawMarks(gl.POINTS, culprit, { colour: CULPRIT_COLOUR, size: 16, hole: 0.6 });
  }

  /**
   * @param {{pane: Pane, area: Area}[]} views
   * @param {Show} show
   * @param {"light" | "dark"} theme
   */
  draw(views, show, theme) {
    this.gl.clear(this.gl.COLOR_BUFFER_BIT | this.gl.DEPTH_BUFFER_BIT);
    for (const { pane, area } of views)
      if (area.width > 0 && area.height > 0) this.drawPane(pane, area, show, PALETTES[theme]);
  }
}
