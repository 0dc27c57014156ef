// What a user does with the page of an X4 mod that has a sound variant and a torn one.

const HOSTILE = "\x3c/script>\x3cimg src=x onerror=window.hacked=1>\x3c!--";

function tryVariants() {
  const [sound, torn] = allOf("#variants input");
  expectSame("title", box("title").textContent, HOSTILE);
  expectSame(
    "it opens on the fault",
    [paneLabels(), viewer.tab],
    [["torn", "Baseline"], "findings"],
  );
  expectSame("variants", textsOf("#variants label"), [HOSTILE, "tornError"]);
  sound.click();
  expectSame("one baseline for both", paneLabels(), [HOSTILE, "torn", "Baseline"]);
  sound.click();
  torn.click();
  expectSame("no panes", [paneLabels(), textsOf("#notice").length], [[], 1]);
  torn.click();
  box("baseline").click();
  expectSame("one pane", [paneLabels(), textsOf("#notice")], [["torn"], []]);
  expectSame("markup from names", [allOf("img").length, "hacked" in window], [0, false]);
}

function tryMotionList() {
  enter(field("search"), "WAL");
  expectSame("found", textsOf("#motions > *, #no-motions"), ["Rest pose", "walk1.00 s"]);
  enter(field("search"), "dance");
  expectSame("none found", textsOf("#no-motions"), ["No motion has “dance” in its name."]);
  enter(field("search"), "");
  click("#motions .name", "idle");
  press("ArrowRight");
  expectSame("next motion", currentMotion(), "sit");
  press("ArrowLeft");
  press("ArrowLeft");
  expectSame("before the first motion", currentMotion(), "walk");
}

function tryTransport() {
  const state = () => [box("play").title, ...textsOf("#clock")];
  enter(field("timeline"), 0);
  for (const key of "...,") press(key);
  expectSame("two steps", state(), ["Play", "0.13 / 1.00 s"]);
  press("ArrowUp");
  expectSame("faster", field("speed").value, "1.25");
  for (let i = 0; i < 20; i++) press("ArrowDown");
  expectSame("slowest", field("speed").value, "0.05");
  enter(field("speed"), 2);
  enter(field("timeline"), 0.9);
  press(" ");
  viewer.play(0.1);
  expectSame("looped", state(), ["Pause", "0.10 / 1.00 s"]);
  box("advance").click();
  field("speed").value = "3";
  viewer.play(0.5);
  expectSame("advanced, while typing", [currentMotion(), field("speed").value], ["idle", "3"]);
  box("advance").click();
  box("loop").click();
  viewer.play(0.6);
  expectSame("ended", state(), ["Play", "1.00 / 1.00 s"]);
}

function tryStillMotion() {
  const [, sit] = viewer.show.mod.motions;
  const { duration } = sit;
  sit.duration = 0;
  box("advance").click();
  click("#motions .name", "sit");
  press(" ");
  viewer.play(0.1);
  expectSame("a motion of 0 s is shown", [currentMotion(), viewer.isMoving()], ["sit", true]);
  viewer.play(0.5);
  expectSame("and then left", currentMotion(), "walk");
  box("advance").click();
  sit.duration = duration;
}

function tryFocusedControls() {
  enter(field("timeline"), 0);
  press("ArrowRight", field("timeline"));
  expectSame("arrows on the timeline", textsOf("#motion, #clock"), ["walk", "0.07 / 1.00 s"]);
  const taken = [
    press(" ", field("floor")),
    press(" ", box("loop")),
    press("b", field("search")),
    press("ArrowDown", allOf("#motions input")[0]),
    press("ArrowUp", field("speed")),
  ];
  expectSame("keys that are the control's", taken, [false, false, false, false, false]);
  window.close = () => failures.push("A key closed the tab.");
  for (const key of ["Escape", "q"]) press(key);
  press("ArrowRight", box("tab-findings"));
  expectSame("arrows on a tab", [viewer.tab, currentMotion()], ["figure", "walk"]);
  press("?");
  expectSame("help", byId("help", HTMLDialogElement).open, true);
  click("#help button", "Close");
}

async function tryToggles() {
  const bones = () => findPixels((r, g, b) => r === 13 && g === 64 && b === 217).count > 0;
  const sleeves = () => findPixels((r, g, b) => r > 1.4 * g && g > 1.5 * b).count > 0;
  const floor = () => findPixels((_r, _g, _b, alpha) => alpha > 0 && alpha < 255).count > 9000;
  await until(sleeves);
  expectSame("at first", [bones(), floor()], [false, true]);
  box("textures").click();
  box("floor").click();
  expectSame("without textures and floor", [sleeves(), floor()], [false, false]);
  box("textures").click();
  press("n");
  press("b");
  expectSame("bones alone", [sleeves(), bones()], [false, true]);
  press("N");
  press("b");
  allOf("#mesh-list input")[1].click();
  expectSame("without the body", sleeves(), false);
}

/** The body is hidden, and the camera is on nothing. */
function tryFinding() {
  const { show } = viewer;
  Object.assign(show.orbit, { zoom: 30, offset: [0, 3, 0] });
  expectSame("red before", redPixels().count, 0);
  click(".cause button", "Show it");
  const [{ motion, time, finding }] = show.mod.places;
  const { message, symptoms } = show.mod.findings[finding];
  expectSame("finding's frame", [show.motion, show.time, show.playing], [motion, time, false]);
  expectSame("it is named", `${message} ${symptoms}`.includes(`${currentMotion()} at`), true);
  const { left, right, top, bottom } = redPixels();
  expectSame(
    "in view",
    left > 0.2 && left < right && right < 0.8 && top > 0.2 && bottom < 0.8,
    true,
  );
  press("r");
  // The torn arm is the left one, which from the front is on the right.
  expectSame("not mirrored", redPixels().left > 0.5, true);
  press("Escape");
  expectSame("left", allOf(".legend").length, 0);
  press("f");
  expectSame("by its key", allOf(".legend").length, 1);
  press("r");
}

/**
 * Puts pointers down on the canvas, and moves each across and down.
 * @param {{x: number, by: number[]}[]} fingers
 */
function dragOnCanvas(fingers, buttons = 1) {
  /**
   * @param {string} type
   * @param {number} share
   */
  const send = (type, share) =>
    fingers.forEach(({ x, by }, pointerId) => {
      const place = { clientX: x + share * by[0], clientY: 200 + share * by[1] };
      viewer.canvas.dispatchEvent(
        new PointerEvent(type, { pointerId, buttons, bubbles: true, ...place }),
      );
    });
  send("pointerdown", 0);
  send("pointermove", 1);
  send("pointerup", 1);
}

function tryCamera() {
  const orbit = () => viewer.show.orbit;
  const pull = [{ x: 100, by: [50, 0] }];
  dragOnCanvas(pull);
  expectSame("dragged", orbit().azimuth, 220);
  box("invert").click();
  dragOnCanvas(pull);
  dragOnCanvas(pull);
  expectSame("inverted", orbit().azimuth, 180);
  for (let i = 0; i < 20; i++) viewer.canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -2 }));
  expectSame("40 px on a trackpad", orbit().zoom > 1.03 && orbit().zoom < 1.1, true);
  press("r");
  expectSame("reset", [orbit().azimuth, orbit().zoom], [200, 1]);

  const start = figurePixels().left;
  const moved = () => Math.round(((figurePixels().left - start) * viewer.canvas.width) / 10) * 10;
  dragOnCanvas(pull, 2);
  expectSame("the right button", [orbit().azimuth, moved()], [200, 50]);
  press("A", document.body, true);
  expectSame("Shift and a key", moved(), 20);
  dragOnCanvas([
    { x: 100, by: [10, 0] },
    { x: 300, by: [10, 0] },
  ]);
  expectNear("two fingers", [orbit().azimuth, orbit().zoom, moved()], [200, 1, 30]);
  dragOnCanvas([
    { x: 100, by: [-50, 0] },
    { x: 200, by: [50, 0] },
  ]);
  expectNear("a pinch", [orbit().zoom], [2]);
  for (const key of "rdw+") press(key);
  expectSame("keys", [orbit().azimuth, orbit().elevation, orbit().zoom], [210, -4, 1.2]);
}

function tryScreenshot() {
  let saved = "";
  HTMLAnchorElement.prototype.click = function () {
    saved = this.href;
  };
  box("screenshot").click();
  expectSame("screenshot", saved.slice(0, 27), "data:image/png;base64,iVBOR");
}

function tryThemes() {
  const isDark = () => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128;
  const before = isDark();
  box("theme").click();
  expectSame("the other theme", isDark(), !before);
}

function trySunkFeet() {
  visit(0);
  box("baseline").click();
  press("f");
  press("r");
  const [red, whole] = [redPixels(), figurePixels()];
  const knees = whole.bottom - (whole.bottom - whole.top) / 4;
  expectSame("only the soles are red", red.count > 0 && red.top > knees, true);
}

/** The page is its own parent here, so it hears what it posts. */
async function tryStudio() {
  Object.assign(window, { isFramed: () => true });
  visit(1);
  expectSame("what the studio shows itself", [box("heading").hidden, allOf(".cause")], [true, []]);
  expectSame("memory", viewer.show.look.baseline, true);
  connectHost();
  const scrolls = () => viewer.canvas.dispatchEvent(new WheelEvent("wheel", { cancelable: true }));
  expectSame("the wheel before a click", scrolls(), true);
  viewer.canvas.focus();
  expectSame("the wheel after it", scrolls(), false);
  postMessage({ theme: "dark", jump: viewer.show.mod.findings[0] }, "*");
  await until(() => allOf(".legend").length > 0);
  expectSame("the studio's theme", document.documentElement.dataset.theme, "dark");
}

function tryLanguages() {
  const english = textsOf(".cause .message, .cause .fix, [role=tab]");
  click("#language", "中文");
  const chinese = textsOf(".cause .message, .cause .fix, [role=tab]");
  const untranslated = chinese.filter((text) => !/\p{Script=Han}/u.test(text ?? ""));
  expectSame("texts in Chinese", [chinese.length, untranslated], [english.length, []]);
  click("#language", "English");
  expectSame("English again", textsOf(".cause .message, .cause .fix, [role=tab]"), english);
}

/** @param {Posed} walking */
async function controlsScenario(walking) {
  const { redraw } = Viewer.prototype;
  viewer.redraw = drawByItself;
  viewer.redraw();
  await until(() => viewer.show.time > 0);
  viewer.redraw = redraw;
  tryVariants();
  tryMotionList();
  enter(field("timeline"), walking.time);
  expectShape(walking);
  tryTransport();
  tryStillMotion();
  tryFocusedControls();
  await tryToggles();
  tryFinding();
  tryCamera();
  tryScreenshot();
  tryThemes();
  tryLanguages();
  trySunkFeet();
  await tryStudio();
}
