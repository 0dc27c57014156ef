// The keys, and the list of them. A control that has the focus keeps the keys that it uses itself.

const KEY_STEP = { degrees: 10, pixels: 30, zoom: 1.2 };

/**
 * @param {number} right
 * @param {number} down
 * @returns {(event: KeyboardEvent) => void}
 */
function cameraKey(right, down) {
  return ({ shiftKey }) => {
    if (shiftKey) dragFigure(right * KEY_STEP.pixels, down * KEY_STEP.pixels);
    else turnCamera(viewer.show.orbit, right * KEY_STEP.degrees, down * KEY_STEP.degrees);
  };
}

/** @type {Record<string, (event: KeyboardEvent) => void>} By the key's name in lower case. */
const KEYS = {
  " ": () => viewer.togglePlaying(),
  arrowleft: () => viewer.skipMotion(-1),
  arrowright: () => viewer.skipMotion(1),
  ",": () => viewer.step(-1),
  ".": () => viewer.step(1),
  arrowup: () => viewer.setSpeed(viewer.settings.speed * SPEED.factor),
  arrowdown: () => viewer.setSpeed(viewer.settings.speed / SPEED.factor),
  a: cameraKey(-1, 0),
  d: cameraKey(1, 0),
  w: cameraKey(0, -1),
  s: cameraKey(0, 1),
  "+": () => zoomCamera(viewer.show.orbit, KEY_STEP.zoom),
  "=": () => zoomCamera(viewer.show.orbit, KEY_STEP.zoom),
  "-": () => zoomCamera(viewer.show.orbit, 1 / KEY_STEP.zoom),
  r: () => viewer.resetCamera(),
  b: () => field("bones").click(),
  n: () => field("meshes").click(),
  f: () => viewer.goToNextPlace(),
  escape: () => (viewer.show.place = null),
  "?": showHelp,
};

/**
 * @param {EventTarget | null} target
 * @param {string} key
 */
function usesKey(target, key) {
  if (!(target instanceof HTMLElement)) return false;
  const isArrow = key.startsWith("arrow");
  if (target.closest("dialog") || target.matches('[type="search"], [type="number"]')) return true;
  if (target.matches('[type="range"]')) return isArrow;
  if (target.closest("#panel")) return isArrow || key === " ";
  return key === " " && target.matches("button");
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const key = event.key.toLowerCase();
  const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  if (!KEYS[key] || isTaken || usesKey(event.target, key) || !viewer.show.mod.variants.length)
    return;
  event.preventDefault();
  acting(KEYS[key])(event);
}

function showHelp() {
  const dialog = byId("help", HTMLDialogElement);
  /** @param {string[]} names */
  const keys = (...names) => names.map((name) => make("kbd", {}, name));
  /** @type {[(Node | string)[], string][]} */
  const lines = [
    [keys(tr("Space")), tr("Play or pause")],
    [keys("←", "→"), tr("Previous or next motion")],
    [keys(",", "."), tr("Step back or forward")],
    [keys("↑", "↓"), tr("Speed")],
    [keys("W", "A", "S", "D"), tr("Turn; with Shift, move")],
    [keys("+", "-"), tr("Zoom")],
    [keys("R"), tr("Reset the camera")],
    [keys("B", "N"), tr("Bones, meshes")],
    [keys("F", "Esc"), tr("Show the next finding; leave it")],
    [[tr("Drag")], tr("Turn; with the right button, Shift or two fingers, move")],
    [[tr("Wheel, pinch")], tr("Zoom")],
  ];
  const entries = lines.flatMap(([term, text]) => [make("dt", {}, ...term), make("dd", {}, text)]);
  dialog.replaceChildren(
    make("h2", {}, tr("Keys and gestures")),
    make("dl", {}, ...entries),
    button(tr("Close"), () => dialog.close()),
  );
  dialog.showModal();
}
