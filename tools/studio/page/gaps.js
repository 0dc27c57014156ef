// What a verdict does not cover, and what would close each gap.

/**
 * A finding that says only that the user has not added something is no fault of the mod.
 * @param {Item} item
 * @param {Finding} finding
 * @returns {Gap | undefined}
 */
function gapOfFinding(item, finding) {
  return isBem(item) ? gapOfPackageFinding(finding) : gapOfX4Finding(finding);
}

/**
 * @param {Finding} finding
 * @returns {Gap | undefined}
 */
function gapOfPackageFinding({ rule, message }) {
  const [moving, matching] = [tr("How it moves"), tr("Whether it matches the original character")];
  /** @type {(what: string, why: string) => Gap} */
  const forRig = (what, why) => ({ what, why, needs: ["rig"] });
  if (!/^motion\.missing\.(baseline|motion)$/.test(rule)) return undefined;
  if (!shelf.rigPath()) return forRig(moving, whereToGet("rig"));
  if (message.includes("this package's")) return forRig(matching, copiedRigText());
  if (rule === "motion.missing.baseline") return forRig(matching, sentence(inPageWords(message)));
  if (shelf.latest("motion")) return undefined;
  return forRig(moving, tr("The rig has no animations. Add one that has."));
}

/**
 * @param {Finding} finding
 * @returns {Gap | undefined}
 */
function gapOfX4Finding({ rule, message }) {
  const hasGame = !!shelf.latest("game");
  if (rule === "motion.missing.baseline")
    return {
      what: tr("Whether it matches the stock figure"),
      why: whyNoStock(message),
      needs: ["game", "stock"],
    };
  const lacksAllMotions = message.includes("(any)") || !(hasGame || shelf.latest("motion"));
  if (rule === "motion.missing.motion" && lacksAllMotions) {
    const why = hasGame
      ? tr("The X4 folder that you added has no motions for this figure.")
      : tr("This needs the game's motions. The X4 folder has them; or add .xsm files.");
    return { what: tr("How it moves"), why, needs: ["game", "motion"] };
  }
  if (rule !== "x4.link.unfollowed") return undefined;
  const why = hasGame
    ? sentence(inPageWords(message))
    : tr("The mod names things that only the game has.");
  return { what: tr("Its links into the game"), why, needs: ["game"] };
}

/** @param {string} message */
function whyNoStock(message) {
  const name = /^\w+ (.*): there is no baseline for it/.exec(message)?.[1];
  if (shelf.latest("stock") && name)
    return tr(
      "Nothing in the stock figure stands for {name}. Add its body and its head together.",
      { name },
    );
  if (shelf.latest("stock") || shelf.latest("game")) return sentence(inPageWords(message));
  return tr(
    "Most wrong weights, sizes and poses show only beside the game's own figure. The X4 folder has it; or add its .xac files.",
  );
}

const copiedRigText = () =>
  tr(
    "{name} holds the same mesh as your mod, as a GLB made of the mod does, so comparing the two shows nothing. Add the game's original character. If it is that, and you have not changed its mesh, all is well.",
    { name: nameOf(shelf.rigPath() ?? "") },
  );

/** @param {StepName} name */
function stepSubject(name) {
  /** @type {Partial<Record<StepName, string>>} */
  const subjects = {
    unpack: tr("Each package on its own"),
    pack: tr("Whether it loads, how heavy it is, and how it moves"),
    budget: tr("How heavy it is"),
    "windows-x64": tr("Whether it loads on Windows"),
    "android-arm64": tr("Whether it loads on a phone"),
    check: tr("Its shape, and how it moves"),
    diff: tr("Whether players keep what they have saved"),
  };
  return subjects[name] ?? tr("The file itself");
}

/**
 * The steps that gave no answer. Where every platform gives the same reason, it stands once.
 * @param {Step[]} steps
 * @returns {Gap[]}
 */
function gapsOfFailures(steps) {
  const loads = steps.filter(({ name }) => PLATFORMS.some((platform) => platform === name));
  const reasons = new Set(loads.map((step) => failureOfLoad(work.resultOf(step))));
  return steps.flatMap((step) => {
    const result = work.resultOf(step);
    const why = failureOf(result);
    if (!why) return [];
    if (!loads.includes(step) || reasons.size > 1) return [{ what: stepSubject(step.name), why }];
    if (step !== loads[0]) return [];
    /** @type {Role[]} */
    const needs = result?.trouble ? [] : ["profile"];
    return [{ what: tr("Whether the game loads it"), why: failureOfLoad(result), needs }];
  });
}

/**
 * @param {Item} item
 * @returns {Gap[]}
 */
function gapsOfLoading(item) {
  const why = tr("The catalog does not hold enough to tell. See “Will it load?” below.");
  const load = (/** @type {Platform} */ platform) => work.result(item, platform)?.reports[0];
  const open = PLATFORMS.filter(
    (platform) => load(platform)?.outcome === "undecided" && !load(platform)?.error,
  );
  if (open.length) return open.map((platform) => ({ what: stepSubject(platform), why }));
  const hasDoubt = PLATFORMS.map(load).some(
    (one) => one?.outcome === "loaded" && one.undecided?.length,
  );
  return hasDoubt ? [{ what: tr("Some details of loading"), why }] : [];
}

/** @param {Result | undefined} result */
const hasErrors = (result) => !!result && !hasPassed(result) && !failureOf(result);

/**
 * What the steps of a package or a runtime.ini leave out.
 * @param {Item} item
 * @returns {Gap[]}
 */
function gapsOfPlan(item) {
  /** @type {Gap[]} */
  const gaps = [];
  const validated = work.result(item, "validate");
  const isWhole = isBem(item) && hasFigure(item);
  if (lacksItsFolder(item)) {
    gaps.push({ what: tr("The files that it names"), why: folderAdvice() });
  } else if (validated?.reports[0].container === "bundle") {
    const why = shelf.unpacked.get(item.path)?.size
      ? tr("Each package of this ZIP has a verdict of its own, in the list of files.")
      : tr("Unpack the ZIP, and add its packages.");
    gaps.push({ what: tr("Whether it loads, how heavy it is, and how it moves"), why });
  } else if (isBem(item) && [validated, work.result(item, "pack")].some(hasErrors)) {
    const why = tr("These are checked once the errors are fixed.");
    gaps.push({ what: tr("Whether it loads, how heavy it is, and how it moves"), why });
  }
  if ((isWhole || item.kind === "settings") && !shelf.profilePath())
    gaps.push({
      what: tr("Whether the game loads it"),
      why: whereToGet("profile"),
      needs: ["profile"],
    });
  gaps.push(...gapsOfLoading(item));
  if (isWhole && waitsToBeAsked(item, "check")) {
    const why = tr("The figure is large, so this takes time and memory.");
    gaps.push({ what: stepSubject("check"), why, run: () => work.askForFigure(item) });
  }
  return gaps;
}

/** @param {string[]} paths */
const someOf = (paths) => paths.slice(0, 5).join(", ") + (paths.length > 5 ? ", …" : "");

/**
 * The files in a subject that nothing reads.
 * @param {Item} item
 * @returns {Gap[]}
 */
function gapsOfFiles(item) {
  const { unopened_archives = [], unread_files = [] } =
    work.result(item, "validate")?.reports.at(-1) ?? {};
  if (unopened_archives.length) {
    const why = tr("{names}: unpack the ZIP, and add what it holds.", {
      names: someOf(unopened_archives),
    });
    return [{ what: tr("The archives in it"), why, needs: [] }];
  }
  if (!unread_files.length) return [];
  const why = tr(
    "Only character libraries, models, textures and motions are read. Not read: {names}",
    { names: someOf(unread_files) },
  );
  return [{ what: tr("Scripts and other files"), why }];
}

/**
 * @param {Item} item
 * @returns {Gap[]}
 */
function gapsOfComparing(item) {
  const earlier = shelf.latest("earlier");
  const isOwn = earlier && (isBem(earlier) ? isBem(item) : item.kind === "x4");
  if (!isOwn || comparingSteps(item).length || shelf.unpacked.has(item.path)) return [];
  return [
    { what: stepSubject("diff"), why: tr("The versions are compared once the errors are fixed.") },
  ];
}
