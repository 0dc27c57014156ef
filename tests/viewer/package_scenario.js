// What a user does with the page of flag.project.json: a triangle whose top, at a height of 1,
// sinks by 0.5 at tick 0 and rises by 2 at tick 1000.

/**
 * @param {string} what
 * @param {number} height
 */
function expectTop(what, height) {
  viewer.draw();
  const [{ mesh }] = viewer.show.panes()[0].figure.wornMeshes();
  expectNear(what, mesh.positions, [0, 0, 0, 1, 0, 0, 0, height, 0]);
}

function tryDriver() {
  const [play, pause, stop] = allOf(".driver button");
  play.click();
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
}

async function packageScenario() {
  const [flag, dye] = allOf("#packages select");
  const [slider] = allOf("#packages input");
  const isRed = () => findPixels((r, g, b) => r > 99 && g + b === 0).count > 0;
  const isBlue = () => findPixels((r, g, b) => b > 99 && r + g === 0).count > 0;
  expectSame("names", textsOf("#packages span"), ["<b>Flag</b>", "Dye", "Height", "Wave"]);
  expectTop("at the tick of --parameters", 3);
  enter(slider, 250);
  expectTop("between two frames", 0.75);
  await until(isRed);
  tryDriver();

  enter(dye, "Blue");
  await until(isBlue);
  expectTop("neutral while unavailable", 1);
  expectSame("the slider", [slider.hasAttribute("disabled"), textsOf(".illegal")], [true, []]);
  enter(dye, "None");
  expectSame("forbidden", [textsOf(".illegal").length, isRed(), isBlue()], [1, false, false]);
  enter(dye, "Red");
  enter(flag, "Off");
  expectSame("hidden", [isRed(), dye.hasAttribute("disabled")], [false, true]);
  expectSame("next visit", new Viewer().show.panes()[0].figure.outfit.saved.choices, [1, 0]);
}
