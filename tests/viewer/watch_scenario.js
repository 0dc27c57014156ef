// An open page under --watch, while its mod vanishes and comes back with a torn elbow.

/** @param {Posed} torn */
async function watchScenario(torn) {
  const { watcher } = viewer;
  if (!watcher) throw new Error("The page is not watching.");
  /** @param {string} file */
  const rewrite = (file) => (watcher.address = new URL(file, location.href).href);
  let answers = 0;
  addEventListener("message", () => answers++);
  rewrite("first.html");
  click("#motions .name", "walk");
  enter(field("timeline"), torn.time);
  allOf("#mesh-list input")[0].click();
  press("d");
  const state = () => [
    textsOf("#motion, #clock"),
    allOf("#mesh-list input:not(:checked)").length,
    viewer.show.playing,
    viewer.show.orbit.azimuth,
  ];
  const before = state();
  await until(() => answers >= 2);
  expectSame(
    "while nothing changes",
    [viewer.updatedAt, textsOf("#verdict")],
    [null, ["No faults found"]],
  );

  rewrite("gone.html");
  await until(() => textsOf("#verdict")[0] === "Could not be judged");
  expectSame("the reason", [viewer.tab, textsOf(".alert.fail").length], ["findings", 1]);

  rewrite("torn.html");
  await until(() => textsOf("#verdict")[0] === "1 error");
  expectSame("the same frame", state(), before);
  expectShape(torn);
  expectSame("it is drawn", figurePixels().count > 0, true);
  pageVersion = null;
}
