// The page as a whole: its state, what changes it, and which card shows what.

/** @type {Shelf} */
let shelf;
/** @type {Work} */
let work;
/** @type {EngineClient} */
let engine;
let shownPath = "";
/** @type {string[]} What was added last, until all of it is judged or the user picks a subject. */
let newPlaces = [];
let drawIsDue = false;

/** @type {Assessment["tone"][]} */
const WORST_FIRST = ["fail", "warn", "unjudged", "busy", "partial", "ok"];

/** The packages of a bundle count with it. */
function newSubjects() {
  const isNew = (/** @type {string} */ path) => newPlaces.some((place) => liesIn(path, place));
  const bundles = [...shelf.unpacked].filter(([path]) => isNew(path));
  const members = new Set(bundles.flatMap(([, files]) => [...files.keys()]));
  return shelf.withRole("subject").filter(({ path }) => isNew(path) || members.has(path));
}

function showWorstNewSubject() {
  // A bundle takes the tone of its worst package, which then says more.
  const mods = newSubjects()
    .filter(({ kind }) => !["unknown", "zip", "fbx"].includes(kind))
    .sort((a, b) => Number(shelf.unpacked.has(a.path)) - Number(shelf.unpacked.has(b.path)));
  const ranks = mods.map((item) => WORST_FIRST.indexOf(assess(item).tone));
  if (mods.length) shownPath = mods[ranks.indexOf(Math.min(...ranks))].path;
  newPlaces = [];
}

/** The subject that was picked, or else the first that can be judged. */
function shownItem() {
  const subjects = shelf.withRole("subject");
  const readable = subjects.find(({ kind }) => !KINDS_NOT_READ.includes(kind));
  return subjects.find(({ path }) => path === shownPath) ?? readable ?? subjects.at(0);
}

/** @param {Item} item */
function showItem({ path }) {
  shownPath = path;
  newPlaces = [];
  work.resume();
  draw();
  box("verdict").scrollIntoView({ block: "nearest" });
}

/** @param {string} text Empty for none. */
function showNotice(text) {
  refill("notice", [text], () =>
    text ? [make("p", {}, text), actionButton(tr("Close"), () => showNotice(""))] : [],
  );
}

/**
 * @param {Map<string, Blob>} files
 * @param {Role} role
 */
function misfitText(files, role) {
  const name = topOf([...files.keys()][0]);
  return (
    tr("{name} was left out, as it is not what was asked for.", { name }) +
    sentenceGap() +
    whereToGet(role)
  );
}

/**
 * @param {Map<string, Blob>} files
 * @param {Role} [role]
 */
async function addFiles(files, role, isExample = false) {
  showNotice(files.size ? "" : tr("That holds no files."));
  if (!files.size) return;
  await work.afterChange(async () => {
    if (shelf.isExample && !isExample) shelf = new Shelf();
    shelf.isExample = isExample;
    const places = shelf.add(files, role);
    const sorting = engine.run({ entry: "studio_sort", words: [] }, new Map(shelf.added));
    const outcome = await whileShowing(tr("Looking at the files"), () => engine.cancel(), sorting);
    const failure = failureOf(resultFrom(outcome));
    if (failure || outcome.trouble) {
      for (const place of places) shelf.remove(place);
      return showNotice(failure);
    }
    shelf.setKinds(parseLines(outcome.printed));
    if (role && !shelf.intend(places, role)) {
      for (const place of places) shelf.remove(place);
      return showNotice(misfitText(files, role));
    }
    shelf.guessStock();
    shelf.arrange();
    newPlaces = places;
    const fresh = newSubjects();
    const first = fresh.find(({ kind }) => !KINDS_NOT_READ.includes(kind)) ?? fresh.at(0);
    if (first) {
      shownPath = first.path;
      scrollTo(0, 0);
      draw();
      box("verdict").focus({ preventScroll: true });
    }
  });
}

function startOver() {
  showNotice("");
  work.askedFor.clear();
  work.afterChange(() => void (shelf = new Shelf()));
}

function redraw() {
  if (drawIsDue) return;
  drawIsDue = true;
  setTimeout(() => {
    drawIsDue = false;
    draw();
  }, 30);
}

/**
 * @param {Item | undefined} item
 * @param {Map<Item, Assessment>} assessments
 */
function drawCards(item, assessments) {
  const assessment = item && assessments.get(item);
  // A bundle and its packages have the same faults.
  /** @type {(a?: Item, b?: Item) => boolean} */
  const holds = (a, b) => !!a && !!b && !!shelf.unpacked.get(a.path)?.has(b.path);
  const others = [...assessments]
    .filter(
      ([one, { tone }]) =>
        one !== item && !holds(item, one) && !(holds(one, item) && tone === assessment?.tone),
    )
    .map(([, { tone }]) => tone);
  /** @param {StepName} name */
  const result = (name) => item && work.result(item, name);
  const { path } = item ?? {};
  const [budget, log, view, diff] = [
    result("budget"),
    result("explain")?.reports[0].log,
    result("view"),
    item && comparisonOf(item),
  ];
  const isDrawable = item && hasFigure(item);
  const hasReport =
    item &&
    assessment?.tone !== "busy" &&
    judgingSteps(item).some((step) => work.resultOf(step)?.printed);
  const wishes = WISHES.flatMap((name) => [item && work.wishFor(item, name), result(name)]);

  refill("verdict", [shelf.files, path, JSON.stringify([assessment, others])], () =>
    item && assessment ? verdictCard(item, assessment, others) : noSubjectCard(),
  );
  refill(
    "findings",
    [item && shelf.files.get(item.path), path, isDrawable, JSON.stringify(assessment?.findings)],
    () => (item && assessment ? findingsCard(item, assessment.findings) : []),
  );
  refill("models", [log], () => (log ? modelsCard(log) : []));
  refill("loading", [budget, ...PLATFORMS.map(result)], () => (item ? loadingCard(item) : []));
  refill("cost", [budget], () => (budget ? costCard(budget.reports[0]) : []));
  const wait = !view && item && `${waitsToBeAsked(item, "view")} ${work.isStopped}`;
  refill("figure", [path, isDrawable, view, wait], () => (item ? figureCard(item, view) : []));
  refill("changes", [diff], () => (diff ? changesCard(diff) : []));
  refill("saving", [shelf.files, path, hasReport, ...wishes], () =>
    item && hasReport ? savingCard(item) : [],
  );
}

function draw() {
  const isEmpty = !shelf.items.length;
  refill("top", [isEmpty], topBar);
  refill("bottom", [], bottomBar);
  refill("welcome", [isEmpty], () => (isEmpty ? welcomeScreen() : []));
  box("drop-veil").dataset.text = tr("Drop to add");
  box("desk").hidden = isEmpty;
  if (!activities.length) showProgress(null);
  document.body.ariaBusy = `${work.isRunning || work.changes > 0 || activities.length > 0}`;

  const item = shownItem();
  const assessments = new Map(shelf.withRole("subject").map((one) => [one, assess(one)]));
  const headlines = [...assessments.values()].map(({ headline }) => headline);
  refill("files", [shelf.items, item, ...headlines], () => fileList(assessments));
  drawCards(item, assessments);
  revealOutcome();
}

/** @param {boolean} isDark */
function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  updateFigure();
}

function switchTheme() {
  setTheme(document.documentElement.dataset.theme !== "dark");
}

/** @param {string} language */
function switchLanguage(language) {
  useLanguage(language);
  showNotice("");
  filledFrom.clear();
  redraw();
}

function showOldBrowser() {
  showNotice(
    tr(
      "This browser is too old for the studio. Open the file in a current Chrome, Edge, Firefox or Safari.",
    ),
  );
}

addEventListener("DOMContentLoaded", () => {
  useLanguage(navigator.language);
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => setTheme(dark.matches);
  setTheme(dark.matches);
  shelf = new Shelf();
  work = new Work();
  engine = new EngineClient(showProgress);
  engine.loaded.catch(showOldBrowser);
  listenForDrops();
  listenToFigure();
  draw();
});
addEventListener("unhandledrejection", ({ reason }) =>
  engine.loaded.then(
    () =>
      showNotice(
        tr("modref stopped unexpectedly ({detail}). Please report this.", { detail: `${reason}` }),
      ),
    showOldBrowser,
  ),
);
