// What a scenario drives the page with. It is appended to a page that `view` wrote.

/** @type {string[]} */
const failures = [];

/**
 * @param {string} what
 * @param {unknown} actual
 * @param {unknown} expected
 */
function expectSame(what, actual, expected) {
  const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (got !== wanted) failures.push(`${what}: ${got}, not ${wanted}`);
}

/**
 * To within 1e-5 of the largest number expected.
 * @param {string} what
 * @param {ArrayLike<number>} actual
 * @param {number[]} expected
 */
function expectNear(what, actual, expected) {
  const tolerance = 1e-5 * expected.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const at = expected.findIndex((value, i) => !(Math.abs(actual[i] - value) <= tolerance));
  expectSame(`${what}, length`, actual.length, expected.length);
  if (at >= 0) failures.push(`${what}, number ${at}: ${actual[at]}, not ${expected[at]}`);
}

/** @param {string} selector */
function allOf(selector) {
  return [...document.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/** @param {string} selector */
function textsOf(selector) {
  updateFollowers(true);
  return allOf(selector)
    .filter((found) => !found.hidden)
    .map((found) => found.textContent?.trim());
}

/**
 * @param {string} selector
 * @param {string} text What the element's text ends with.
 */
function click(selector, text) {
  const found = allOf(selector).find((each) => each.textContent?.endsWith(text));
  if (!found) throw new Error(`No ${selector} has "${text}".`);
  found.click();
}

/**
 * Whether the page took the key, rather than leaving it to the browser.
 * @param {string} key
 * @param {Element} target
 */
function press(key, target = document.body, shiftKey = false) {
  const options = { key, shiftKey, bubbles: true, cancelable: true };
  return !target.dispatchEvent(new KeyboardEvent("keydown", options));
}

const currentMotion = () => textsOf("#motion")[0];
const paneLabels = () => textsOf(".pane .label");

/**
 * As if the browser had opened one of the further pages.
 * @param {number} index
 */
function visit(index) {
  const { content } = document.querySelectorAll("template")[index];
  Object.assign(pageData, dataOf(content));
  viewer = Object.assign(new Viewer(), { renderer: viewer.renderer });
  viewer.present(viewer.show);
}

/**
 * Lays the page out as in a window of that size.
 * @param {number} width
 * @param {number} height
 */
function resize(width, height) {
  Object.assign(document.documentElement.style, { width: `${width}px`, height: `${height}px` });
}

/**
 * @param {HTMLElement} control
 * @param {string | number} value
 */
function enter(control, value) {
  Object.assign(control, { value });
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
}

/**
 * How many pixels of a fresh drawing pass a test, and the box around them, from 0 to 1 across and
 * down the canvas.
 * @param {(red: number, green: number, blue: number, alpha: number) => boolean} test
 */
function findPixels(test) {
  drawStage();
  const { width, height } = viewer.canvas;
  const context = make("canvas", { width, height }).getContext("2d");
  context?.drawImage(viewer.canvas, 0, 0);
  const data = context?.getImageData(0, 0, width, height).data ?? [];
  const found = { count: 0, left: 1, right: 0, top: 1, bottom: 0 };
  for (let i = 0; i < data.length; i += 4) {
    if (!test(data[i], data[i + 1], data[i + 2], data[i + 3])) continue;
    const [x, y] = [((i / 4) % width) / width, Math.floor(i / 4 / width) / height];
    found.count++;
    [found.left, found.right] = [Math.min(found.left, x), Math.max(found.right, x)];
    [found.top, found.bottom] = [Math.min(found.top, y), Math.max(found.bottom, y)];
  }
  return found;
}

/** The floor lets light through, and figures do not. */
const figurePixels = () => findPixels((_red, _green, _blue, alpha) => alpha === 255);
const redPixels = () => findPixels((r, g, b) => r > 99 && r > 2 * g && r > 2 * b);

/**
 * How far the figures reach from the middle of a pane, where 1 is its edge.
 * @param {number} shape The pane's height over its width.
 */
function reach(shape) {
  const { show } = viewer;
  const { eye, right, up, forward } = placeCamera(show.orbit, show.pose(), shape);
  let most = 0;
  for (const { mesh } of show.panes().flatMap(({ figure }) => figure.wornMeshes())) {
    for (let at = 0; at < mesh.positions.length; at += 3) {
      const seen = eye.map((part, axis) => mesh.positions[at + axis] - part);
      const [x, y, depth] = [right, up, forward].map((axis) => dotProduct(axis, seen));
      const half = Math.max(depth, 0) * Math.tan((16 * Math.PI) / 180);
      most = Math.max(most, (Math.abs(x) * shape) / half, Math.abs(y) / half);
    }
  }
  return most;
}

/** @typedef {{time: number, meshes: {collision: boolean, positions: number[][]}[]}} Posed */

/**
 * Holds the last actor of the first pane to what `pose` printed.
 * @param {Posed} posed
 */
function expectShape({ time, meshes }) {
  viewer.show.pose();
  const { figure } = viewer.show.panes()[0];
  const shown = figure.wornMeshes().filter(({ actor }) => actor === figure.actors.at(-1));
  const expected = meshes.filter((mesh) => !mesh.collision);
  expectSame("meshes", shown.length, expected.length);
  shown.forEach(({ mesh }, i) =>
    expectNear(`mesh ${i} at ${time}`, mesh.positions, expected[i].positions.flat()),
  );
}

// Drawing in software is slow, so the page draws only when a scenario looks.
const drawByItself = Viewer.prototype.redraw;
Viewer.prototype.redraw = () => {};

/** @param {() => boolean} holds */
async function until(holds) {
  const end = performance.now() + 60000;
  while (!holds()) {
    if (performance.now() > end) throw new Error(`Waited in vain for ${holds}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/**
 * Leaves the outcome as the page's only text.
 * @template Facts
 * @param {(facts: Facts) => Promise<void> | void} scenario
 * @param {Facts} facts
 */
function drivePage(scenario, facts) {
  // The browser prints the page once it has loaded, which an open frame puts off.
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.hidden = true;
  frame.contentDocument?.open();
  addEventListener("error", (event) => failures.push(event.message));
  addEventListener("DOMContentLoaded", async () => {
    try {
      await scenario(facts);
      expectSame("WebGL's error", viewer.renderer?.gl.getError(), 0);
    } catch (error) {
      failures.push(error instanceof Error ? `${error.stack}` : `${error}`);
    }
    const outcome = make("body", {}, failures.join("\n") || "Every expectation held.");
    document.head.replaceChildren();
    document.body.replaceWith(outcome);
  });
}
