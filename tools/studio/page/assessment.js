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
    "Add a .bem package, an X4 mod as a folder or a ZIP, a runtime.ini, or the log of Better Endfield. If this is one of those, it is damaged: get a fresh copy. The log of X4 is not read.",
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
  const gaps = [
    ...failures,
    ...gapsOfPlan(item),
    ...open.values(),
    ...gapsOfFiles(item),
    ...gapsOfComparing(item),
  ];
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
  if (findings.some(({ message }) => message.includes("the game will not load the mod")))
    return verdict("fail", tr("The game will not load this mod"), counts);
  if (findings.some(({ severity }) => severity === "warning"))
    return verdict("warn", tr("It may not work as you meant"), counts);
  if (losesSaved) {
    const summary = tr("See “Since the earlier version” below.");
    return verdict("warn", tr("Some players will lose what they have saved"), summary);
  }
  const doubt = tr(
    "No fault has shown so far, but the mod may still be broken. See below for what is missing.",
  );
  if (failures.length) return verdict("unjudged", tr("Only a part could be checked"), doubt);
  const members = shelf.items.filter(({ path }) => shelf.unpacked.get(item.path)?.has(path));
  const tones = members.map((member) => assess(member).tone);
  const worst = WORST_FIRST.find((tone) => tones.includes(tone)) ?? "ok";
  if (worst !== "ok")
    return verdict(worst, tr("See the packages in this ZIP"), tr("The ZIP itself has no faults."));
  if (gaps.some(({ needs, run }) => needs || run))
    return verdict("partial", tr("Not fully checked yet"), doubt);
  return gaps.length
    ? verdict("ok", tr("No faults found"), tr("Everything that could be checked is fine."))
    : verdict("ok", tr("No faults found"), tr("Every check passed. Now try it in the game."));
}
