// What a user does with the pages of packages. That of flag.project.json is a triangle whose top,
// at a height of 1, sinks by 0.5 at tick 0 and rises by 2 at tick 1000.

/**
 * @param {string} what
 * @param {number} height
 */
function expectTop(what, height) {
  viewer.show.pose();
  const [{ mesh }] = viewer.show.panes()[0].figure.wornMeshes();
  expectNear(what, mesh.positions, [0, 0, 0, 1, 0, 0, 0, height, 0]);
}

/**
 * @param {number} group
 * @param {string} choice
 */
const choose = (group, choice) => click(`.option:nth-of-type(${group + 1}) label`, choice);
const chosen = () => textsOf(".option label:has(:checked)");
const bluePixels = () => findPixels((r, g, b) => b > 99 && b > 2 * r && b > 2 * g);

function tryDriver() {
  const [play, pause, stop] = allOf(".driver button");
  const [slider] = allOf(".slider input");
  press(" ");
  play.click();
  expectSame("a driver's Play while paused", viewer.isMoving(), true);
  viewer.play(1);
  expectTop("driven to tick 750", 2);
  pause.click();
  viewer.play(0.5);
  expectTop("paused", 2);
  enter(allOf(".driver input")[0], 2);
  play.click();
  viewer.play(0.25);
  expectTop("at twice the speed, to tick 875", 2.5);
  stop.click();
  expectTop("left to the slider again", 0.75);
  play.click();
  expectSame("who holds the slider", textsOf(".slider .hint")[0]?.startsWith("Wave "), true);
  enter(slider, 0);
  expectTop("taken from the driver", 0.5);
  expectSame("arrows on a slider are its own", press("ArrowLeft", slider), false);
}

async function tryFlag() {
  visit(0);
  const [slider] = allOf(".slider input");
  const names = textsOf(".option legend, .slider h3, .driver h3");
  expectSame("names", names, ["<b>Flag</b>", "Dye", "Height", "Wave"]);
  expectTop("at the tick of --parameters", 3);
  enter(slider, 250);
  expectTop("between two frames", 0.75);
  await until(() => redPixels().count > 0);
  tryDriver();

  choose(1, "Blue");
  await until(() => bluePixels().count > 0);
  expectTop("neutral while unavailable", 1);
  const reason = [slider.hasAttribute("disabled"), textsOf(".slider .hint, .clash")];
  expectSame("the slider", reason, [true, ["Not available with “Dye: Blue”."]]);
  choose(1, "None");
  const clash = "The package forbids this combination: “<b>Flag</b>: On” and “Dye: None”.";
  expectSame(
    "forbidden",
    [textsOf(".pane .message, .clash"), figurePixels().count],
    [[clash, clash], 0],
  );
  choose(1, "Red");
  choose(0, "Off");
  expectSame("hidden", [figurePixels().count, allOf(".option:disabled").length], [0, 1]);
  visit(0);
  expectSame("the next visit", chosen(), ["Off", "Red"]);
}

function tryResources() {
  const hints = () => textsOf(".option .hint");
  const ring = "It changes the game's own ring, which is drawn only from a rig.";
  expectSame("resources", textsOf("#variants .name"), ["world", "menu"]);
  const badge = "It changes badge of the resource menu, which is not on the stage.";
  expectSame("single meshes are those that are worn", textsOf("#mesh-list .name"), ["flag"]);
  expectSame("what is not seen", hints(), ["", ring, badge]);
  allOf("#variants input")[1].click();
  choose(2, "Off");
  expectSame(
    "both",
    [paneLabels(), hints()],
    [
      ["world", "menu"],
      ["", ring, ""],
    ],
  );
  expectSame("hidden", textsOf(".pane .message"), ["These options show no mesh of the package."]);
  allOf("#variants input")[1].click();
}

/** Only the cape, which is off, is inside out. */
function tryFindingInAnOption() {
  choose(1, "taken off");
  const [, ...others] = chosen();
  const [cause] = allOf(".cause").filter((each) => each.textContent?.includes("motion.winding"));
  cause.querySelector("button")?.click();
  expectSame("other options are kept", chosen(), ["On", ...others]);
  expectSame("the cape is marked", redPixels().count > 0, true);
  choose(0, "Off");
  /** @type {Finding} */
  const finding = {
    rule: "bem",
    severity: "note",
    message: "",
    advice: "",
    pointer: "/meshes/2/draws",
  };
  acting(hearHost)({ jump: finding });
  expectSame("a pointer", [paneLabels(), chosen()], [["menu"], ["Off", others[0], "On"]]);
  const idle = ["It changes nothing that is on the stage now."];
  expectSame("a binding counts within each resource", textsOf(".driver .hint"), []);
  choose(2, "Off");
  expectSame("a driver with nothing to change", textsOf(".driver .hint"), idle);
  acting(hearHost)({ jump: { ...finding, pointer: "", options: "cape:on&badge:off" } });
  expectSame("options", [paneLabels(), chosen()[0], chosen()[2]], [["world"], "On", "Off"]);
  choose(0, "Off");
}

function tryMaterials() {
  const isGreen = () => findPixels((r, g, b) => g > 99 && g > 2 * r && g > 2 * b).count > 0;
  const values = () => textsOf("#materials .row");
  const [play, , stop] = allOf(".driver button");
  const overrides = ["_Gloss0.25", "_BaseColor0.00 1.00 0.00 1.00"];
  box("tab-figure").click();
  expectSame("overrides", [isGreen(), values()], [true, overrides]);
  play.click();
  viewer.play(0.75);
  const driven = ["_Gloss0.25", "_BaseColor0.25 0.00 0.75 1.00", "RIM_ONon"];
  expectSame("driven", [bluePixels().count > 0, values()], [true, driven]);
  stop.click();
  expectSame("restored", [isGreen(), values().sort()], [true, [...overrides, "RIM_ONoff"].sort()]);
}

function tryLongChoices() {
  resize(390, 844);
  const cut = allOf(".option label").filter(
    (chip) => chip.scrollWidth > chip.clientWidth || chip.getBoundingClientRect().right > 390,
  );
  expectSame("cut choices", [cut.length, allOf(".option label")[2].offsetWidth > 300], [0, true]);
}

function tryFramingOfSliders() {
  visit(3);
  choose(0, "Hidden");
  visit(3);
  choose(0, "Shown");
  for (const tick of [0, 1000]) {
    enter(allOf(".slider input")[0], tick);
    expectSame(
      `in view at ${tick}`,
      [0.65, 2].every((shape) => reach(shape) < 1),
      true,
    );
  }
  expectSame("it fills its pane", reach(0.65) > 0.7 && figurePixels().count > 500, true);
  box("tab-figure").click();
  expectSame("room for the slider on a phone", allOf(".slider input")[0].offsetWidth > 300, true);
}

async function packageScenario() {
  await tryFlag();
  visit(1);
  tryResources();
  tryFindingInAnOption();
  tryMaterials();
  tryLongChoices();
  visit(2);
  const left = "Not on this page: menu. Choose one with --resource.";
  expectSame("a resource that is left out", textsOf("#variants + .hint"), [left]);
  tryFramingOfSliders();
}
