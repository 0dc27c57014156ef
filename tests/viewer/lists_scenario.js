// Pages with many mods or motions, at the sizes of a laptop and of a phone.

/** @param {number} index */
const openMod = (index) => allOf("#mods input")[index].click();

function tryMods() {
  visit(0);
  expectSame("equal names", textsOf("#mods .name"), ["Figurea", "Figureb", "Figurec", "d.bem"]);
  const verdicts = ["1 error", "No faults found", "No faults found", "Could not be judged"];
  expectSame("verdicts", textsOf("#mods .badge"), verdicts);
  for (const input of allOf("#variants input")) input.click();
  openMod(3);
  expectSame("unreadable", [textsOf("#title"), paneLabels()], [["d.bem"], []]);
  expectSame("its fault", textsOf(".alert.fail, #notice").length, 2);
  openMod(1);
  click("#motions .name", "sit");
  openMod(2);
  expectSame("a mod of the same name", currentMotion(), "idle");
  click("#motions .name", "walk");

  visit(1);
  expectSame("the next visit", [viewer.show.mod.file, currentMotion()], ["c", "walk"]);
  openMod(1);
  expectSame("its namesake", currentMotion(), "sit");
  openMod(0);
  expectSame("variants in another order", paneLabels(), ["plain", "Baseline"]);
}

async function tryManyMotions() {
  visit(2);
  const errors = allOf(".cause:has(.error)");
  const told = errors[0].textContent ?? "";
  expectSame("one entry for the fault", errors.length, 1);
  for (const part of ["renamed", "62 more motions", "Fix", "Show it"])
    expectSame(`the entry has "${part}"`, told.includes(part), true);
  box("tab-motions").click();
  await Promise.resolve();
  const [current] = allOf("#motions label:has(:checked)");
  const [own, around] = [current, box("motions-panel")].map((each) => each.getBoundingClientRect());
  expectSame("--start 45", current.textContent?.includes("_45"), true);
  expectSame("it is in sight", own.top > around.top && own.bottom < around.bottom, true);
}

/**
 * @param {number} width
 * @param {number} height
 */
function expectLayout(width, height) {
  resize(width, height);
  for (const tab of allOf('[role="tab"]')) {
    tab.click();
    const shown = allOf("body button, body input, .name, .message").filter(
      (each) => each.offsetParent,
    );
    const misfits = shown.filter((each) => {
      const { left, right } = each.getBoundingClientRect();
      return (
        left < 0 || right > width || right - left < 16 || each.scrollWidth > each.clientWidth + 1
      );
    });
    expectSame(
      `what misfits at ${width}`,
      misfits.map((each) => each.id || each.textContent),
      [],
    );
  }
  const end = allOf("#motion .long-name > :last-child")[0].getBoundingClientRect();
  const endsInSight = end.right <= box("motion").getBoundingClientRect().right + 1;
  expectSame(`the end of a long name at ${width}`, endsInSight, true);
  const figures = figurePixels();
  const labelEnd = allOf(".pane .label")[0].offsetHeight / viewer.canvas.clientHeight;
  expectSame(
    `figures below labels at ${width}`,
    figures.count > 500 && figures.top > labelEnd,
    true,
  );
  const sizes = [
    box("timeline").offsetWidth > 90,
    box("stage").offsetHeight > height / 3,
    box("panel").offsetWidth > 280,
  ];
  expectSame(`room at ${width}`, sizes, [true, true, true]);
}

function tryActorWithoutMesh() {
  visit(3);
  expectSame("no mesh", textsOf(".pane .message"), ["It has no mesh, only bones."]);
  expectSame("its bones are drawn", figurePixels().count > 0, true);
  expectSame("unchecked is not sound", textsOf("#verdict"), ["Not checked"]);
}

async function listsScenario() {
  tryMods();
  await tryManyMotions();
  expectLayout(1366, 768);
  expectLayout(844, 390);
  expectLayout(390, 844);
  tryActorWithoutMesh();
}
