// What a user does with the page of an X4 mod.

/** @typedef {{time: number, meshes: {collision: boolean, positions: number[][]}[]}} Posed */

const HOSTILE = "\x3c/script>\x3cimg src=x onerror=window.hacked=1>\x3c!--";

/**
 * Holds the last actor of the first pane to what `pose` printed.
 * @param {Posed} posed
 */
function expectPose({ time, meshes }) {
  enter(field("timeline"), time);
  viewer.draw();
  const { figure } = viewer.show.panes()[0];
  const shown = figure.wornMeshes().filter(({ actor }) => actor === figure.actors.at(-1));
  const expected = meshes.filter((mesh) => !mesh.collision);
  expectSame("meshes", shown.length, expected.length);
  shown.forEach(({ mesh }, i) =>
    expectNear(`mesh ${i} at ${time}`, mesh.positions, expected[i].positions.flat()),
  );
}

/** @param {Posed[]} poses */
function poseScenario(poses) {
  poses.forEach(expectPose);
}

const currentMotion = () => textsOf('#motions [aria-current="true"]')[0];

function tryVariants() {
  expectSame("title", box("title").textContent, HOSTILE);
  expectSame("panes", textsOf("#labels > *"), ["whole", "baseline"]);
  box("all-variants").click();
  expectSame("all panes", textsOf("#labels > *").slice(0, 2), ["whole", HOSTILE]);
  box("no-variants").click();
  expectSame("no panes", textsOf("#labels > *"), []);
  allOf("#variants input")[0].click();
  box("baseline").click();
  expectSame("one pane", textsOf("#labels > *"), ["whole"]);
  expectSame("markup from names", [allOf("img").length, "hacked" in window], [0, false]);
}

function tryMotionList() {
  enter(field("search"), "WAL");
  expectSame("found", textsOf("#motions > *"), ["Rest pose", "walk"]);
  enter(field("search"), "");
  press("ArrowRight");
  expectSame("next motion", currentMotion(), "sit");
  press("ArrowLeft");
  press("ArrowLeft");
  expectSame("before the first motion", currentMotion(), "walk");
}

function tryTransport() {
  enter(field("timeline"), 0);
  [..."...,"].forEach(press);
  expectSame("two steps", textsOf("#clock"), ["0.13 / 1.00 s"]);
  press("ArrowUp");
  expectSame("faster", field("speed").value, "1.25");
  for (let i = 0; i < 20; i++) press("ArrowDown");
  expectSame("slowest", field("speed").value, "0.05");
  enter(field("speed"), 2);
  enter(field("timeline"), 0.9);
  press(" ");
  viewer.play(0.1);
  expectSame("looped", textsOf("#clock, #play"), ["Pause", "0.10 / 1.00 s"]);
  box("advance").click();
  viewer.play(0.5);
  expectSame("advanced", currentMotion(), "idle");
  box("advance").click();
  box("loop").click();
  viewer.play(0.6);
  expectSame("ended", textsOf("#clock, #play"), ["Play", "1.00 / 1.00 s"]);
}

async function tryToggles() {
  const bones = () => findPixels((r, g, b) => r === 60 && g === 255 && b === 110).count > 0;
  const sleeves = () => findPixels((r, g, b) => r > 1.4 * g && g > 2 * b).count > 0;
  await until(sleeves);
  box("textures").click();
  expectSame("sleeves without textures", sleeves(), false);
  box("textures").click();
  press("n");
  expectSame("without meshes", [sleeves(), bones()], [false, true]);
  press("N");
  press("b");
  expectSame("without bones", [sleeves(), bones()], [true, false]);
  allOf("#mesh-list input")[1].click();
  expectSame("without the body", sleeves(), false);
  allOf("#mesh-list input")[1].click();
}

function tryFinding() {
  const finding = viewer.show.mod.findings[0];
  const heat = () => findPixels((r, g, b) => r > 4 * g && r > 4 * b);
  expectSame("red before", heat().count, 0);
  allOf("#findings button")[0].click();
  expectSame(
    "finding's frame",
    [viewer.show.motion, viewer.show.time],
    [finding.motion, finding.time],
  );
  expectSame("finding's frame is named", finding.message.includes(`${currentMotion()} at`), true);
  // The torn arm is the left one, which from the front is on the right.
  expectSame("not mirrored", heat().across > 0.5, true);
}

function tryCamera() {
  const orbit = () => viewer.show.look.orbit;
  const pull = () =>
    viewer.canvas.dispatchEvent(new PointerEvent("pointermove", { buttons: 1, movementX: 50 }));
  pull();
  expectSame("dragged", orbit().azimuth, 220);
  box("invert").click();
  pull();
  pull();
  expectSame("inverted", orbit().azimuth, 180);
  viewer.canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -1 }));
  expectSame("zoomed", orbit().zoom > 1, true);
  press("r");
  expectSame("reset", [orbit().azimuth, orbit().zoom], [200, 1]);
}

function tryScreenshot() {
  let saved = "";
  HTMLAnchorElement.prototype.click = function () {
    saved = this.href;
  };
  box("screenshot").click();
  expectSame("screenshot", saved.slice(0, 27), "data:image/png;base64,iVBOR");
}

function tryModsAndMemory() {
  const motion = currentMotion();
  allOf("#mods button")[2].click();
  expectSame("unreadable mod", textsOf("#title, #labels > *"), ["c.bem"]);
  expectSame("its fault is told", box("fault").textContent !== "", true);
  allOf("#mods button")[1].click();
  expectSame("sound mod", textsOf("#title, #findings"), ["Figure", "None."]);
  allOf("#mods button")[0].click();
  expectSame("choices for a mod", [currentMotion(), field("bones").checked], [motion, false]);
  allOf("#mods button")[1].click();
  const { settings, show } = new Viewer();
  expectSame("next visit", [show.mod.name, settings.speed, settings.invert], ["Figure", 2, true]);
}

/** @param {Posed} walking */
async function controlsScenario(walking) {
  await until(() => viewer.show.time > 0);
  tryVariants();
  tryMotionList();
  expectPose(walking);
  tryTransport();
  await tryToggles();
  tryFinding();
  tryCamera();
  tryScreenshot();
  tryModsAndMemory();
}
