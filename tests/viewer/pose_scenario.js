// Figures have the shape that `pose` gives them, and are in view in every frame.

/** @param {string} what */
function expectInView(what) {
  const { show } = viewer;
  for (const shape of [0.65, 2]) {
    let most = 0;
    for (let step = 0; step <= 13; step++) {
      enter(field("timeline"), (show.duration() * step) / 13);
      most = Math.max(most, reach(shape));
    }
    expectSame(`${what} reaches ${most} in a pane of ${shape}`, most > 0.4 && most < 1, true);
  }
  const { count, left, right, top, bottom } = figurePixels();
  const isWhole = count > 500 && left > 0 && right < 0.995 && top > 0.06 && bottom < 0.995;
  expectSame(`${what} is drawn whole`, isWhole, true);
}

/** @param {Posed[][]} pages */
function poseScenario(pages) {
  pages.forEach((poses, index) => {
    visit(index);
    for (const posed of poses) {
      enter(field("timeline"), posed.time);
      expectShape(posed);
    }
    expectInView(`${viewer.show.mod.name} in motion`);
    click("#motions .name", "Rest pose");
    expectInView(`${viewer.show.mod.name} at rest`);
  });
}
