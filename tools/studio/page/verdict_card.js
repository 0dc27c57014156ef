// The first two cards: the verdict with what it leaves out, and the findings.

/**
 * @param {Gap} gap
 * @param {number} index
 * @param {Gap[]} gaps A button that stands above is not repeated.
 */
function gapRow({ what, why, needs = [], run }, index, gaps) {
  const row = make("li", {}, group("", make("b", {}, what), aside(why)));
  const offered = gaps.slice(0, index).flatMap((gap) => gap.needs ?? []);
  const roles = needs.filter((role) => !offered.includes(role));
  row.append(group("buttons", ...roles.map((role) => addButton(role))));
  if (run) row.append(actionButton(tr("Check it now"), run));
  return row;
}

/** @param {Assessment["tone"][]} tones Those of the subjects that are not on show. */
function othersLine(tones) {
  const count = (/** @type {string[]} */ ...some) =>
    tones.filter((one) => some.includes(one)).length;
  const [fail, warn, open, partial, ok] = [
    count("fail"),
    count("warn"),
    count("unjudged", "busy"),
    count("partial"),
    count("ok"),
  ];
  const texts = [
    fail && tr("Other files with errors: {count}", { count: fail }),
    warn && tr("Other files with warnings: {count}", { count: warn }),
    open && tr("Other files without a verdict: {count}", { count: open }),
    partial && tr("Other files not fully checked: {count}", { count: partial }),
    ok && tr("Other files with no faults found: {count}", { count: ok }),
  ];
  return make(
    "p",
    { className: "others" },
    ...texts.flatMap((text) => (text ? [make("b", {}, text), " "] : [])),
  );
}

/**
 * @param {Item} item
 * @param {Assessment} assessment
 * @param {Assessment["tone"][]} others
 */
function verdictCard(item, { tone, headline, summary, gaps }, others) {
  const size = item.kind === "project" ? undefined : shelf.files.get(item.path)?.size;
  const facts = [kindName(item), ...(size === undefined ? [] : [sizeText(size)])];
  const about = make(
    "p",
    { className: "dim" },
    make("b", { title: item.path }, `${nameOf(item.path)} ·`),
    ` ${facts.join(" · ")}`,
  );
  const words = group("", about, make("h1", {}, headline), make("p", {}, summary));
  const isStopped = work.isStopped && verdictSteps(item).some((step) => !work.resultOf(step));
  if (others.length) words.append(othersLine(others));
  if (KINDS_NOT_READ.includes(item.kind) || lacksItsFolder(item))
    words.append(choosingButtons("primary"));
  if (isStopped) words.append(actionButton(tr("Continue"), () => work.resume(), "primary"));
  return [
    group(`banner ${tone}`, toneMark(tone), words),
    gaps.length > 0 &&
      tone !== "busy" &&
      group("gaps", make("h2", {}, tr("Not checked")), make("ul", {}, ...gaps.map(gapRow))),
  ];
}

/** There are files to check against, or stray files, but no mod. */
function noSubjectCard() {
  const hasHelper = shelf.items.some(({ role }) => role !== "other");
  const words = group(
    "",
    make("h1", {}, hasHelper ? tr("Now add your mod") : tr("There is no mod in this folder")),
    make("p", {}, tr("Add a .bem package, or an X4 mod as a folder or a ZIP.")),
    choosingButtons("primary"),
  );
  return [group("banner unjudged", toneMark("unjudged"), words)];
}

/**
 * @param {Item} item
 * @param {Finding} finding
 * @param {HTMLElement} row
 */
function jumpButtons(item, finding, row) {
  const buttons = [];
  if (hasExcerpt(item, finding)) buttons.push(excerptButton(item, finding, row));
  const isOnFigure = /^motion\.(?!missing)/.test(finding.rule) || finding.options;
  if (isOnFigure && hasFigure(item))
    buttons.push(actionButton(tr("Show on the figure"), () => showOnFigure(item, finding), "link"));
  return buttons;
}

/** @param {Item} item */
function updateOffer(item) {
  if (!isBem(item)) {
    const how = tr("This page can update a package: add it, with the character's new catalog.");
    return group(
      "offer",
      aside(how),
      actionButton(tr("Add the package and the catalog"), () => chooseFiles("files")),
    );
  }
  const update = () => {
    work.wish(retargetStep(item));
    document.getElementById("retarget")?.scrollIntoView({ block: "center" });
  };
  return group("buttons", actionButton(tr("Update the package"), update, "primary"));
}

/**
 * @param {Item} item
 * @param {Finding[]} findings
 */
function findingsCard(item, findings) {
  /** @param {Finding[]} some */
  const list = (some) =>
    rewordedList(item, some, (finding, row) => jumpButtons(item, finding, row));
  const notes = findings.filter(({ severity }) => severity === "note");
  const faults = findings.filter(({ severity }) => severity !== "note");
  const summary = tr("Notes and optional tips: {count}", { count: groupByCause(notes).length });
  const needsUpdate = findings.some(({ advice }) => advice.includes("modref retarget"));
  return [
    faults.length > 0 && make("h2", {}, tr("What to fix")),
    faults.length > 0 && list(faults),
    needsUpdate && updateOffer(item),
    notes.length > 0 && make("details", {}, make("summary", {}, summary), list(notes)),
  ];
}
