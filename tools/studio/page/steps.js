// Which commands judge a subject, given the other files and the results so far.

/** @type {Platform[]} */
const PLATFORMS = ["windows-x64", "android-arm64"];
/** @type {StepName[]} These read nothing but the package, so other files may come and go. */
const STEPS_OF_ONE_FILE = ["validate", "budget", "unpack", "pack"];

/** @type {StepName[]} These open one package, and only after it has passed `validate` or `pack`. */
const STEPS_AFTER_VALIDATING = [...PLATFORMS, "check", "view"];

/** A figure is held in memory whole. Past these sizes, it waits until the user asks for it. */
const UNASKED = { meshBytes: 32 << 20, uploadBytes: 128 << 20 };

/** @param {string} path */
const asOperand = (path) => (path.startsWith("-") ? `./${path}` : path);

/**
 * @param {string} flag
 * @param {(string | undefined)[]} paths
 */
function pathFlag(flag, ...paths) {
  const given = paths.flatMap((path) => (path ? [asOperand(path)] : []));
  return given.length ? [flag, ...given] : [];
}

/**
 * @param {Item} item
 * @param {StepName} name
 * @param {string} command
 * @param {string[]} flags
 * @returns {Step}
 */
function commandStep(item, name, command, ...flags) {
  const always = ["--json", "--max-memory", `${memoryLimit()}`];
  const input = name === "validate" || name === "pack" ? item.path : shelf.inputOf(item);
  const words = [command, asOperand(input), ...flags, ...always];
  const isValidated = isBem(item) && STEPS_AFTER_VALIDATING.includes(name);
  return { item, name, call: { entry: "main", words, range: isValidated ? [0, 0] : undefined } };
}

/** @param {Item} item */
const isBem = ({ kind }) => kind === "package" || kind === "project";

const profileFlag = () => pathFlag("--profile", shelf.profilePath());

/** @param {Item} item */
function gameFlag(item) {
  return isBem(item) ? [] : pathFlag("--game-dir", shelf.latest("game")?.path);
}

/** @param {Item} item */
function rigAndMotionFlags(item) {
  const motions = shelf.withRole("motion").map(({ path }) => path);
  const rig = isBem(item) ? shelf.rigPath() : undefined;
  return [...gameFlag(item), ...pathFlag("--rig", rig), ...pathFlag("--motion", ...motions)];
}

/** @param {Item} item */
function sceneFlags(item) {
  const baseline = isBem(item) ? undefined : shelf.latest("stock")?.path;
  return [...rigAndMotionFlags(item), ...pathFlag("--baseline", baseline)];
}

/**
 * @param {Item} item
 * @param {Platform[]} platforms
 */
function loadSteps(item, platforms) {
  const profile = profileFlag();
  return (profile.length ? platforms : []).map((platform) =>
    commandStep(item, platform, "load", ...profile, "--platform", platform),
  );
}

/** @param {Result | undefined} result */
function hasPassed(result) {
  return result?.reports.every(({ verdict }) => verdict === "ok" || verdict === "warn") ?? false;
}

/** @param {Item} item */
const budgetStep = (item) => commandStep(item, "budget", "budget");

/**
 * Whether a package's figure is too large to be checked or drawn unasked.
 * @param {Item} item
 * @param {"check" | "view"} name
 */
function waitsToBeAsked(item, name) {
  if (work.askedFor.has(item.path)) return false;
  const costs = Object.values(work.resultOf(budgetStep(item))?.reports[0].platforms ?? {});
  return costs.some(
    ({ worst }) =>
      worst?.mesh_bytes > UNASKED.meshBytes ||
      (name === "view" && worst?.upload_bytes > UNASKED.uploadBytes),
  );
}

/** @param {Item} item */
function packageSteps(item) {
  const validate = commandStep(item, "validate", "validate");
  const validated = work.resultOf(validate);
  /** @type {Step[]} */
  const steps = [validate];
  if (validated?.reports[0].container === "bundle") {
    const words = [item.path];
    steps.push({ item, name: "unpack", call: { entry: "studio_extract", words } });
    return steps;
  }
  if (hasPassed(validated) && item.kind === "project")
    steps.push(commandStep(item, "pack", "pack", "--out", `/out/${outputName(item, ".bem")}`));
  if (steps.every((step) => hasPassed(work.resultOf(step)))) {
    const costs = work.resultOf(budgetStep(item))?.reports[0].platforms;
    const platforms = PLATFORMS.filter((platform) => !costs?.[platform]?.unavailable);
    steps.push(budgetStep(item), ...loadSteps(item, platforms));
    if (!waitsToBeAsked(item, "check"))
      steps.push(commandStep(item, "check", "check", ...sceneFlags(item)));
  }
  return steps;
}

/**
 * The steps that judge a subject by itself. A result may add more.
 * @param {Item} item
 * @returns {Step[]}
 */
function judgingSteps(item) {
  const validate = commandStep(item, "validate", "validate", ...gameFlag(item));
  switch (item.kind) {
    case "package":
    case "project":
      return packageSteps(item);
    case "x4":
    case "actor":
      return [validate, commandStep(item, "check", "check", ...sceneFlags(item))];
    case "motion":
      return [validate];
    case "settings":
      return loadSteps(item, PLATFORMS);
    case "log":
      return [commandStep(item, "explain", "explain")];
    default:
      return [];
  }
}

/** @param {Item} item */
function hasFigure(item) {
  const checked = work.result(item, "check");
  if (isBem(item)) return judgingSteps(item).some(({ name }) => name === "budget");
  if (checked?.trouble) return false;
  return !!checked?.reports[0].findings?.every(({ rule }) => rule !== "motion.no-actor");
}

/**
 * `diff`, if there is an earlier version.
 * @param {Item} item
 */
function comparingSteps(item) {
  const isComparable = isBem(item) ? hasFigure(item) : item.kind === "x4";
  const earlier = shelf.latest("earlier");
  if (!isComparable || !earlier || isBem(earlier) !== isBem(item)) return [];
  const step = commandStep(item, "diff", "diff");
  step.call.words.splice(1, 0, asOperand(earlier.path));
  return [step];
}

/** @param {Item} item */
const verdictSteps = (item) => [...judgingSteps(item), ...comparingSteps(item)];

/**
 * Those that only the subject on show needs.
 * @param {Item} item
 */
function showingSteps(item) {
  if (!hasFigure(item) || waitsToBeAsked(item, "view")) return [];
  return [commandStep(item, "view", "view", ...sceneFlags(item), "--out", "/out/view.html")];
}
