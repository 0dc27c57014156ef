// From the results of a subject's steps to its verdict in plain words.

/** These only restate the outcome of `load`, which has a card of its own. */
const ROUTINE_RULES = [
  "runtime.delivery.committed",
  "runtime.delivery.failed",
  "runtime.override.applied",
  "runtime.clone.accepted",
  "runtime.world.refused",
  "runtime.undecided",
];

/** @param {Finding} finding */
const isFault = ({ severity, rule }) => severity !== "note" && !ROUTINE_RULES.includes(rule);

/**
 * A browser gives the page no neighbours of a file that was chosen without its folder.
 * @param {Item} item
 * @param {Finding} finding
 */
function isOutOfReach({ kind, path }, { rule, message }) {
  const isMissing =
    /^bem\.(project|task)\.file$/.test(rule) && message.includes("there is no file");
  return isMissing && kind === "project" && !path.includes("/");
}

/** @param {Item} item */
function lacksItsFolder(item) {
  return !!work
    .result(item, "validate")
    ?.reports[0].findings?.some((one) => isOutOfReach(item, one));
}

const folderAdvice = () =>
  tr(
    "This file is only a part of a mod, and the page cannot see the files beside it. Add the whole folder.",
  );

/**
 * A finding that says only that the user has not added something is no fault of the mod.
 * @param {Item} item
 * @param {Finding} finding
 * @returns {Gap | undefined}
 */
function gapOfFinding(item, { rule, message }) {
  const [lacksBaseline, lacksMotion] = ["baseline", "motion"].map(
    (what) => rule === `motion.missing.${what}`,
  );
  if (isBem(item)) {
    /** @type {(why: string) => Gap} */
    const forRig = (why) => ({ what: tr("How it moves"), why, needs: ["rig"] });
    if ((lacksBaseline || lacksMotion) && !shelf.rigPath()) return forRig(whereToGet("rig"));
    if (lacksBaseline && message.includes("this package's"))
      return { ...forRig(copiedRigText()), what: tr("Whether it matches the original character") };
    if (lacksMotion && !shelf.latest("motion"))
      return forRig(tr("The rig has no animations. Add one that has."));
    return undefined;
  }
  if (shelf.latest("game")) return undefined;
  if (lacksBaseline && !shelf.latest("stock")) {
    const why = tr(
      "Most wrong weights, sizes and poses show only beside the game's own figure. The X4 folder has it; or add its .xac files.",
    );
    return { what: tr("Whether it matches the stock figure"), why, needs: ["game", "stock"] };
  }
  if (lacksMotion && !shelf.latest("motion")) {
    const why = tr("This needs the game's motions. The X4 folder has them; or add .xsm files.");
    return { what: tr("How it moves"), why, needs: ["game", "motion"] };
  }
  if (rule !== "x4.link.unfollowed") return undefined;
  const why = tr("The mod names things that only the game has.");
  return { what: tr("Its links into the game"), why, needs: ["game"] };
}

const copiedRigText = () =>
  tr(
    "{name} holds the same mesh as your mod, as a GLB made of the mod does, so comparing the two shows nothing. Add the game's original character. If it is that, and you have not changed its mesh, all is well.",
    { name: nameOf(shelf.rigPath() ?? "") },
  );

/**
 * @param {Item} item
 * @param {CommandReport} report
 * @returns {Finding[]}
 */
function findingsOfReport(item, { file, findings = [], log }) {
  if (item.kind === "log") return log ? findingsOfLog(log) : [];
  const inner = file?.startsWith(`${item.path}/`) && file.slice(item.path.length + 1);
  return findings
    .filter((finding) => !isOutOfReach(item, finding))
    .filter(({ rule }) => !ROUTINE_RULES.includes(rule) && rule !== "motion.no-actor")
    .map((finding) => (inner ? { member: inner, ...finding } : finding));
}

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

/**
 * @param {Item} item
 * @param {Finding[]} errors
 */
function failureHeadline(item, errors) {
  const [windows, phone] = PLATFORMS.map((name) => work.result(item, name)?.reports[0].outcome);
  if (item.kind === "settings") return tr("The game will refuse some of these mods");
  if (phone === "refused" && windows === "loaded")
    return tr("It loads on Windows, but not on a phone");
  if (windows === "refused" && phone === "loaded")
    return tr("It loads on a phone, but not on Windows");
  const refusals = errors.filter((error) => error.game_refuses);
  if (!refusals.length || !isBem(item)) return tr("This mod has errors to fix");
  if (work.result(item, "validate")?.reports[0].container === "bundle")
    return tr("This ZIP has errors to fix");
  return refusals.every((refusal) => refusal.options)
    ? tr("The game will refuse this mod with some options")
    : tr("The game will refuse this mod");
}

const sentenceGap = () => (isChinese() ? "" : " ");

/** @param {Finding[]} findings */
function countsText(findings) {
  const [errors, warnings] = ["error", "warning"].map(
    (severity) => groupByCause(findings.filter((one) => one.severity === severity)).length,
  );
  const texts = [
    errors === 1 && tr("There is one error."),
    errors > 1 && tr("There are {count} errors.", { count: errors }),
    warnings === 1 && tr("There is one warning."),
    warnings > 1 && tr("There are {count} warnings.", { count: warnings }),
  ];
  return [...texts.filter(Boolean), tr("See below for what to do.")].join(sentenceGap());
}

/**
 * @param {Item} item
 * @returns {[string, string] | undefined} The headline and the summary.
 */
function wordsForUnread({ kind }) {
  if (kind === "xml") return [tr("Add the mod's folder"), folderAdvice()];
  if (kind === "cat" || kind === "dat") {
    const advice = tr(
      "A .cat lists what the .dat of the same name holds, so they are checked together. Best add the mod's whole folder.",
    );
    return [kind === "cat" ? tr("Add the .dat too") : tr("Add the .cat too"), advice];
  }
  if (kind === "archive") {
    const advice = tr("Only ZIP archives can be opened here. Unpack it, and add what it holds.");
    return [tr("This archive has to be unpacked first"), advice];
  }
  if (kind === "zip") {
    const advice = tr(
      "It has no .bem package and no X4 mod in it. If it holds a project, a catalog or another archive, unpack it, and add that.",
    );
    return [tr("There is no mod in this ZIP"), advice];
  }
  if (kind === "fbx") {
    const advice = tr("Open it in Blender, export it as glTF Binary (.glb), and add that file.");
    return [tr("This is an FBX model, which this page cannot read"), advice];
  }
  if (kind !== "unknown") return undefined;
  const advice = tr(
    "Add a .bem package, an X4 mod as a folder or a ZIP, a runtime.ini, or the game's log. If this is one of those, it is damaged: get a fresh copy.",
  );
  return [tr("This is not a file that modref knows"), advice];
}

/**
 * @param {Item} item
 * @returns {Assessment}
 */
function assess(item) {
  const steps = verdictSteps(item);
  /** @type {Map<string, Finding>} Two steps may find the same. */
  const found = new Map();
  /** @type {Map<string, Gap>} */
  const open = new Map();
  const failures = gapsOfFailures(steps);
  for (const step of steps.filter(({ name }) => name !== "diff")) {
    const result = work.resultOf(step);
    for (const finding of result?.reports.flatMap((one) => findingsOfReport(item, one)) ?? []) {
      const gap = gapOfFinding(item, finding);
      const { rule, message, member, pointer, line, options } = finding;
      if (gap) open.set(gap.what, gap);
      else found.set(JSON.stringify([rule, message, member, pointer, line, options]), finding);
    }
  }
  const findings = [...found.values()];
  const gaps = [...failures, ...gapsOfPlan(item), ...open.values()];
  /** @type {(tone: Assessment["tone"], headline: string, summary: string) => Assessment} */
  const verdict = (tone, headline, summary) => ({ tone, headline, summary, findings, gaps });

  const unread = wordsForUnread(item);
  const errors = findings.filter(({ severity }) => severity === "error");
  const log = work.result(item, "explain")?.reports[0].log;
  if (unread) return verdict("unjudged", ...unread);
  if (steps.some((step) => !work.resultOf(step))) {
    return work.isStopped
      ? verdict("unjudged", tr("Stopped"), tr("The checks did not finish, so there is no verdict."))
      : verdict("busy", tr("Checking…"), tr("Your files stay on this device."));
  }
  if (log) return verdict(...wordsForLog(log));
  const losesSaved = !!comparisonOf(item)?.reports[0].lost?.length;
  const loss = losesSaved ? sentenceGap() + tr("Some players will lose what they have saved.") : "";
  const counts = countsText(findings) + loss;
  if (errors.length) return verdict("fail", failureHeadline(item, errors), counts);
  if (lacksItsFolder(item))
    return { ...verdict("unjudged", tr("Add the mod's folder"), folderAdvice()), gaps: [] };
  if (failures.length && failureOf(work.resultOf(steps[0]))) {
    const words = verdict("unjudged", tr("This could not be checked"), failures[0].why);
    return { ...words, gaps: failures[0].needs?.length ? [failures[0]] : [] };
  }
  if (!steps.length) {
    const summary = tr("Add the catalogs, and the packages that it names.");
    return verdict("unjudged", tr("This is a player's list of mods"), summary);
  }
  if (findings.some(({ severity }) => severity === "warning"))
    return verdict("warn", tr("It may not work as you meant"), counts);
  if (losesSaved) {
    const summary = tr("See “Since the earlier version” below.");
    return verdict("warn", tr("Some players will lose what they have saved"), summary);
  }
  if (failures.length)
    return verdict("unjudged", tr("Only a part could be checked"), tr("That part has no faults."));
  const members = shelf.items.filter(({ path }) => shelf.unpacked.get(item.path)?.has(path));
  const tones = members.map((member) => assess(member).tone);
  const worst = WORST_FIRST.find((tone) => tones.includes(tone)) ?? "ok";
  if (worst !== "ok")
    return verdict(worst, tr("See the packages in this ZIP"), tr("The ZIP itself has no faults."));
  if (gaps.some(({ needs, run }) => needs || run)) {
    const summary = tr(
      "No fault has shown so far, but the mod may still be broken. See below for what is missing.",
    );
    return verdict("partial", tr("Not fully checked yet"), summary);
  }
  return gaps.length
    ? verdict("ok", tr("No faults found"), tr("Everything that could be checked is fine."))
    : verdict("ok", tr("No faults found"), tr("Every check passed. Now try it in the game."));
}
