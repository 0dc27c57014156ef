// Runs the steps that have no result yet, one at a time, and keeps the results.

/** @param {Step} step */
const keyOf = ({ call }) => JSON.stringify(call);

class Work {
  constructor() {
    /** @type {Map<string, {step: Step, source: Blob | undefined, result: Result}>} */
    this.done = new Map();
    /** @type {Step[]} Those that the user started with a button. */
    this.wishes = [];
    /** @type {Set<string>} The paths whose figure is wanted although it is large. */
    this.askedFor = new Set();
    this.isStopped = false;
    this.isRunning = false;
    /** How many changes to the shelf are under way. Nothing runs meanwhile. */
    this.changes = 0;
  }

  /** @param {Step} step */
  resultOf(step) {
    return this.done.get(keyOf(step))?.result;
  }

  /**
   * @param {Item} item
   * @param {StepName} name
   */
  result(item, name) {
    const stepsOf =
      name === "view" ? showingSteps : name === "diff" ? comparingSteps : judgingSteps;
    const step = this.wishFor(item, name) ?? stepsOf(item).find((step) => step.name === name);
    return step && this.resultOf(step);
  }

  /**
   * @param {Item} item
   * @param {StepName} name
   */
  wishFor(item, name) {
    return this.wishes.find((wish) => wish.item.path === item.path && wish.name === name);
  }

  /** @param {Step} step */
  wish(step) {
    const earlier = this.wishFor(step.item, step.name);
    if (earlier) this.done.delete(keyOf(earlier));
    this.wishes = [...this.wishes.filter((wish) => wish !== earlier), step];
    newPlaces = [];
    this.resume();
  }

  /** @param {Item} item */
  askForFigure(item) {
    this.askedFor.add(item.path);
    this.resume();
  }

  /** @param {(step: Step, source: Blob | undefined) => boolean} isStale */
  forget(isStale) {
    for (const [key, { step, source }] of this.done)
      if (isStale(step, source)) this.done.delete(key);
  }

  /** @param {() => void | Promise<void>} change Alters the shelf. */
  async afterChange(change) {
    this.changes++;
    engine.cancel();
    try {
      await change();
    } finally {
      shelf.arrange();
      this.wishes = [];
      this.forget(
        ({ item, name }, source) =>
          !(item.kind === "package" || (item.kind === "project" && item.path.includes("/"))) ||
          !STEPS_OF_ONE_FILE.includes(name) ||
          shelf.files.get(item.path) !== source,
      );
      this.changes--;
      this.resume();
    }
  }

  stop() {
    this.isStopped = true;
    this.wishes = this.wishes.filter((wish) => this.resultOf(wish));
    engine.cancel();
  }

  next() {
    const isOpen = (/** @type {Step} */ step) => !this.resultOf(step);
    for (const item of newSubjects()) {
      const step = verdictSteps(item).find(isOpen);
      if (step) return step;
    }
    showWorstNewSubject();
    const shown = shownItem();
    const first = shown ? [...verdictSteps(shown), ...showingSteps(shown)] : [];
    let step = [...this.wishes, ...first].find(isOpen);
    for (const item of shelf.withRole("subject")) step ??= verdictSteps(item).find(isOpen);
    return step;
  }

  async resume() {
    this.isStopped = false;
    redraw();
    if (this.isRunning) return;
    this.isRunning = true;
    try {
      for (let step; !this.isStopped && !this.changes && (step = this.next()); redraw())
        await this.carryOut(step);
    } finally {
      this.isRunning = false;
      redraw();
    }
  }

  /** @param {Step} step */
  async carryOut(step) {
    const { files } = shelf;
    const source = files.get(step.item.path);
    const size = step.name === "validate" ? source?.size : undefined;
    const running =
      size && /\.bem$/i.test(step.item.path)
        ? engine.validate(step.call, files, size)
        : engine.run(step.call, files);
    const outcome = await whileShowing(stepLabel(step), () => this.stop(), running, size);
    if (outcome.trouble === "cancelled" || files !== shelf.files) return;
    const result = resultFrom(outcome);
    // A page of a figure is large, so only the latest is kept.
    if (step.name === "view") this.forget(({ name }) => name === "view");
    this.done.set(keyOf(step), { step, source, result });
    if (step.name === "unpack") shelveMembers(step.item, result);
    if (step.name === "pack") shelvePacked(step.item, result);
  }
}

/**
 * @param {Item} bundle
 * @param {Result} result
 */
function shelveMembers(bundle, result) {
  const members = failureOf(result) ? [] : [...result.outputs];
  const folder = `(${bundle.path})`;
  shelf.unpacked.set(
    bundle.path,
    new Map(members.map(([name, file]) => [`${folder}/${name}`, file])),
  );
  shelf.arrange();
}

/**
 * @param {Item} project
 * @param {Result} result
 */
function shelvePacked({ path }, result) {
  for (const [output, file] of result.outputs)
    shelf.packed.set(path, [`(${path.replaceAll("/", " ")})/${nameOf(output)}`, file]);
  shelf.arrange();
}

/** @param {Step} step */
function stepLabel({ item, name }) {
  const file = nameOf(item.path);
  const labels = {
    validate: tr("Reading {file}", { file }),
    explain: tr("Reading {file}", { file }),
    unpack: tr("Unpacking {file}", { file }),
    pack: tr("Packing {file}", { file }),
    budget: tr("Weighing {file}", { file }),
    "windows-x64": tr("Trying {file} for Windows", { file }),
    "android-arm64": tr("Trying {file} for a phone", { file }),
    check: tr("Checking the figure of {file}", { file }),
    diff: tr("Comparing {file} with its earlier version", { file }),
    view: tr("Drawing {file}", { file }),
    fit: tr("Shrinking {file}", { file }),
    retarget: tr("Updating {file}", { file }),
    export: tr("Exporting {file}", { file }),
  };
  return labels[name];
}
