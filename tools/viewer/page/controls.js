// The fixed controls, the keys and the mouse.

const LOOK_SWITCHES = /** @type {const} */ (["baseline", "bones", "meshes", "textures"]);
const SETTING_SWITCHES = /** @type {const} */ (["loop", "advance", "invert"]);
const DEGREES_PER_PIXEL = 0.4;
const ZOOM = { least: 0.1, most: 40, perNotch: 1.15 };

/** @type {Record<string, () => void>} By the id of a button. */
const BUTTONS = {
  play: () => viewer.togglePlaying(),
  back: () => viewer.step(-1),
  forward: () => viewer.step(1),
  previous: () => viewer.skipMotion(-1),
  next: () => viewer.skipMotion(1),
  "all-variants": () => showVariants(viewer.show.mod.variants.map(() => true)),
  "no-variants": () => showVariants(viewer.show.mod.variants.map(() => false)),
  reset: () => viewer.show.resetCamera(),
  screenshot: () => viewer.saveScreenshot(),
  reload: () => location.reload(),
};

/** @type {Record<string, () => void>} By the key's name in lower case. */
const KEYS = {
  " ": BUTTONS.play,
  arrowleft: BUTTONS.previous,
  arrowright: BUTTONS.next,
  ",": BUTTONS.back,
  ".": BUTTONS.forward,
  arrowup: () => viewer.setSpeed(viewer.settings.speed * SPEED.factor),
  arrowdown: () => viewer.setSpeed(viewer.settings.speed / SPEED.factor),
  b: () => field("bones").click(),
  n: () => field("meshes").click(),
  r: BUTTONS.reset,
  q: () => close(),
  escape: () => close(),
};

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const { target, key } = event;
  const action = KEYS[key.toLowerCase()];
  const isTyping =
    target instanceof HTMLSelectElement ||
    (target instanceof HTMLInputElement && ["search", "number"].includes(target.type));
  if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  acting(action)();
}

/**
 * The model follows the pointer, unless that is inverted.
 * @param {PointerEvent} event
 */
function drag({ movementX, movementY, shiftKey }) {
  const { orbit } = viewer.show.look;
  if (shiftKey) {
    const perPixel = 1 / (viewer.canvas.clientHeight * orbit.zoom);
    orbit.pan = [orbit.pan[0] - movementX * perPixel, orbit.pan[1] + movementY * perPixel];
    return;
  }
  const turn = viewer.settings.invert ? -DEGREES_PER_PIXEL : DEGREES_PER_PIXEL;
  orbit.azimuth += movementX * turn;
  orbit.elevation = clamp(orbit.elevation + movementY * turn, -90, 90);
}

/** @param {WheelEvent} event */
function zoom(event) {
  const { orbit } = viewer.show.look;
  event.preventDefault();
  orbit.zoom = clamp(orbit.zoom / ZOOM.perNotch ** Math.sign(event.deltaY), ZOOM.least, ZOOM.most);
}

function connectControls() {
  const { canvas, settings } = viewer;
  for (const [id, action] of Object.entries(BUTTONS)) box(id).onclick = acting(action);
  for (const name of LOOK_SWITCHES) {
    field(name).onchange = acting(() => {
      viewer.show.look[name] = field(name).checked;
      if (name === "baseline") showVariants(viewer.show.look.variants);
    });
  }
  for (const name of SETTING_SWITCHES) {
    field(name).onchange = acting(() => (settings[name] = field(name).checked));
  }
  field("search").oninput = () => viewer.changed();
  field("speed").onchange = acting(() => viewer.setSpeed(field("speed").valueAsNumber));
  field("timeline").oninput = acting(() => {
    viewer.show.playing = false;
    viewer.show.seek(field("timeline").valueAsNumber);
  });
  addEventListener("keydown", pressKey);
  canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
  canvas.onpointermove = (event) => event.buttons && acting(drag)(event);
  canvas.addEventListener("wheel", acting(zoom), { passive: false });
  new ResizeObserver(() => viewer.redraw()).observe(canvas);
}
