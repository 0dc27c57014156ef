// The bar under the stage: play, step, the timeline and the speed.

function playButton() {
  const made = button("", () => viewer.togglePlaying(), { id: "play", className: "icon primary" });
  return follow(made, () => {
    if (viewer.show.playing) setIcon(made, "pause", tr("Pause"));
    else setIcon(made, "play", tr("Play"));
  });
}

/** @param {Show} show */
function timeline(show) {
  const input = make("input", {
    id: "timeline",
    type: "range",
    step: "any",
    ariaLabel: tr("Time"),
  });
  input.oninput = acting(() => {
    show.playing = false;
    show.seek(input.valueAsNumber);
  });
  input.onkeydown = (event) => {
    const frames = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!frames) return;
    event.preventDefault();
    acting(() => viewer.step(frames, false))();
  };
  const update = () => Object.assign(input, { max: show.duration(), value: show.time });
  return follow(input, update, true);
}

function speedField() {
  const input = make("input", {
    id: "speed",
    type: "number",
    min: `${SPEED.least}`,
    max: `${SPEED.most}`,
    step: `${SPEED.least}`,
    title: tr("Speed"),
    ariaLabel: tr("Speed"),
  });
  let shown = NaN;
  input.onchange = acting(() => {
    viewer.setSpeed(input.valueAsNumber);
    shown = NaN;
  });
  // Only a new speed is written, so that what is being typed stays.
  return follow(input, () => {
    if (shown !== viewer.settings.speed) input.value = `${+viewer.settings.speed.toFixed(2)}`;
    shown = viewer.settings.speed;
  });
}

/** @param {Show} show */
function buildTransport(show) {
  const { settings } = viewer;
  const motionName = () => show.motionNames[show.motion] ?? tr("Rest pose");
  const clock = () => `${show.time.toFixed(2)} / ${show.duration().toFixed(2)} s`;
  box("transport").hidden = !show.mod.motions.length;
  box("transport").replaceChildren(
    make(
      "div",
      {},
      iconButton("previous", tr("Previous motion"), () => viewer.skipMotion(-1)),
      iconButton("back", tr("Step back"), () => viewer.step(-1), "back"),
      playButton(),
      iconButton("forward", tr("Step forward"), () => viewer.step(1), "forward"),
      iconButton("next", tr("Next motion"), () => viewer.skipMotion(1)),
    ),
    make(
      "div",
      { className: "time" },
      followContent(make("span", { id: "motion" }), motionName, () => [longName(motionName())]),
      timeline(show),
      followText(make("output", { id: "clock", ariaLive: "off" }), clock, true),
    ),
    make(
      "div",
      {},
      toggleButton("loop", tr("Loop"), switchOf(settings, "loop"), "loop"),
      toggleButton(
        "advance",
        tr("Go on to the next motion"),
        switchOf(settings, "advance"),
        "advance",
      ),
      make("label", { className: "speed" }, speedField()),
    ),
  );
}
