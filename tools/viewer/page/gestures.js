// The mouse, the trackpad and fingers on the canvas.

const DEGREES_PER_PIXEL = 0.4;
const WHEEL = { zoomPerPixel: 0.0015, zoomPerPinchPixel: 0.01, pixelsPerLine: 33, mostPixels: 240 };

/** @type {Map<number, {x: number, y: number}>} Where each pointer that is down was last. */
const pointers = new Map();

/**
 * The figure follows the pointer.
 * @param {number} right In CSS pixels.
 * @param {number} down
 */
function dragFigure(right, down) {
  const view = box("panes").querySelector(".view");
  if (!view?.clientHeight) return;
  const { clientWidth, clientHeight } = view;
  const { orbit, framing } = viewer.show;
  const shape = clientHeight / clientWidth;
  moveCamera({ orbit, framing, shape }, right / clientHeight, down / clientHeight);
}

/** @param {PointerEvent} event */
function movePointer({ pointerId, clientX: x, clientY: y, buttons, shiftKey }) {
  const { orbit } = viewer.show;
  const was = pointers.get(pointerId) ?? { x, y };
  const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
  const [right, down] = [x - was.x, y - was.y];
  pointers.set(pointerId, { x, y });
  if (other) {
    /** @param {{x: number, y: number}} finger */
    const span = (finger) => Math.max(Math.hypot(finger.x - other.x, finger.y - other.y), 1);
    zoomCamera(orbit, span({ x, y }) / span(was));
    dragFigure(right / 2, down / 2);
  } else if (shiftKey || buttons > 1) {
    dragFigure(right, down);
  } else {
    const turn = viewer.settings.invert ? -DEGREES_PER_PIXEL : DEGREES_PER_PIXEL;
    turnCamera(orbit, right * turn, down * turn);
  }
  viewer.cameraMoved();
}

/**
 * A pinch on a trackpad comes as a wheel with Ctrl.
 * @param {WheelEvent} event
 */
function turnWheel(event) {
  const { deltaY, deltaMode, ctrlKey } = event;
  // In a frame the wheel scrolls the page around it, until the figure has been clicked.
  if (isFramed() && !ctrlKey && !viewer.canvas.matches(":focus")) return;
  const pixels = deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * WHEEL.pixelsPerLine;
  const most = WHEEL.mostPixels * WHEEL.zoomPerPixel;
  const exponent = pixels * (ctrlKey ? WHEEL.zoomPerPinchPixel : WHEEL.zoomPerPixel);
  event.preventDefault();
  zoomCamera(viewer.show.orbit, Math.exp(-clamp(exponent, -most, most)));
  viewer.cameraMoved();
}

/** @param {HTMLCanvasElement} canvas */
function connectGestures(canvas) {
  canvas.onpointerdown = ({ pointerId, clientX, clientY }) =>
    pointers.set(pointerId, { x: clientX, y: clientY });
  addEventListener("pointermove", (event) => {
    if (!event.buttons) pointers.delete(event.pointerId);
    if (pointers.has(event.pointerId)) movePointer(event);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
    addEventListener(type, ({ pointerId }) => pointers.delete(pointerId));
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.ondblclick = acting(() => viewer.resetCamera());
  canvas.addEventListener("wheel", turnWheel, { passive: false });
}
