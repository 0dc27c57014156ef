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
  viewer.draw();
  return allOf(selector)
    .filter((found) => !found.hidden)
    .map((found) => found.textContent?.trim());
}

/** @param {string} key */
function press(key) {
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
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
 * How many pixels of a fresh screenshot pass a test, and their mean place from 0 to 1 across.
 * @param {(red: number, green: number, blue: number) => boolean} test
 */
function findPixels(test) {
  const picture = viewer.picture();
  const { width, height } = picture;
  const data = picture.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
  let [count, sum] = [0, 0];
  for (let i = 0; i < data.length; i += 4) {
    if (!test(data[i], data[i + 1], data[i + 2])) continue;
    count++;
    sum += (i / 4) % width;
  }
  return { count, across: sum / count / width };
}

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
