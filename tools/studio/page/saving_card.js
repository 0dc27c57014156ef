// The report, and the new files that can be made of a mod.

/** @type {StepName[]} */
const WISHES = ["retarget", "fit", "export"];

/**
 * "coat.bem" and "-small.bem" give "coat-small.bem".
 * @param {Item} item
 * @param {string} ending
 */
function outputName({ path }, ending) {
  const name = nameOf(
    path.replace(/\/project\.json$/i, "").replace(/\.(bemproj|project)(?=\.json$)/i, ""),
  );
  return name.replace(/(.)\.[a-z]{3,4}$/i, "$1") + ending;
}

/**
 * An array of the reports, each as its command printed it.
 * @param {Item} item
 */
function saveReport(item) {
  const reporting = verdictSteps(item).filter(({ name }) => name !== "unpack");
  const lines = reporting.flatMap((step) => work.resultOf(step)?.printed.split("\n") ?? []);
  saveFile(
    new Blob([`[\n${lines.filter(Boolean).join(",\n")}\n]\n`]),
    outputName(item, "-report.json"),
  );
}

/** The cards as they read, with all that is folded, for a forum or a friend. */
function cardsAsText() {
  const cards = ["verdict", "findings", "models", "loading", "cost", "changes"].map(box);
  const copy = group(
    "",
    ...cards.filter((card) => !card.hidden).map((card) => card.cloneNode(true)),
  );
  for (const button of copy.querySelectorAll("button, .legend")) button.remove();
  for (const details of copy.querySelectorAll("details")) details.open = true;
  for (const label of copy.querySelectorAll(".fix > b")) label.append(isChinese() ? "：" : ": ");
  // innerText sets blank lines around every paragraph, so those that are wanted get a mark.
  for (const start of copy.querySelectorAll("h2, .cause, .tile, .loss"))
    start.before(make("p", {}, "\u2029"));
  document.body.append(copy);
  const text = copy.innerText.replace(/\n+/g, "\n").replace(/(\u2029\n)+/g, "\n");
  copy.remove();
  return `${text.trim()}\n\n${versionText()}\n`;
}

/** @param {Item} item */
function retargetStep(item) {
  const output = `/out/${outputName(item, "-updated.bem")}`;
  return commandStep(item, "retarget", "retarget", ...profileFlag(), "--out", output);
}

/**
 * @param {string} name
 * @param {Blob} file
 */
function saveButton(name, file) {
  const label = tr("Save {name} ({size})", { name, size: sizeText(file.size) });
  return actionButton(label, () => saveFile(file, name), "primary");
}

/** @param {StepName} name */
function successText(name) {
  if (name === "retarget")
    return tr("The package is updated. Save it, and use it in place of the old one.");
  return name === "fit"
    ? tr("The lighter package is ready to save.")
    : tr("The model is ready to save.");
}

/**
 * @param {Step} step
 * @param {Result} result
 */
function wishOutcome(step, result) {
  const { findings = [], changes = [], questions = [], left_out = [] } = result.reports[0];
  if (questions.length) return renamingForm(step, questions);
  const unlabelled = step.name === "fit" ? unlabelledTextures(findings) : [];
  if (unlabelled.length) return normalMapForm(step, unlabelled);
  const faults = findings.filter(isFault);
  /** @type {HTMLElement[]} */
  const parts = [];
  if (step.name === "retarget" && result.outputs.size && !changes.length)
    return [
      answerLine("ok", tr("There is nothing to update: the package already fits this catalog.")),
    ];
  for (const [path, file] of result.outputs) {
    const name = nameOf(path);
    const buttons = group("buttons", saveButton(name, file));
    parts.push(answerLine(faults.length ? "warn" : "ok", successText(step.name)));
    if (name.endsWith(".bem"))
      buttons.append(
        actionButton(tr("Check it here"), () =>
          addFiles(new Map([[name, file]]), undefined, shelf.isExample),
        ),
      );
    parts.push(buttons);
  }
  if (!parts.length)
    parts.push(answerLine("fail", failureOf(result) || tr("No file could be made.")));
  if (faults.length) parts.push(rewordedList(step.item, faults, () => []));
  if (changes.length)
    parts.push(
      foldedList(tr("Changes: {count}", { count: changes.length }), changes.map(changeText)),
    );
  const omissions = left_out.map(({ what, why }) => `${trReported(what)}: ${inPageWords(why)}`);
  if (omissions.length)
    parts.push(foldedList(tr("Left out: {count}", { count: omissions.length }), omissions));
  return parts;
}

/**
 * @param {string} title
 * @param {string} purpose
 * @param {(Node | string)[]} controls
 */
function savingRow(title, purpose, ...controls) {
  return make(
    "li",
    {},
    group("", make("b", {}, title), aside(purpose)),
    group("buttons", ...controls),
  );
}

/**
 * @param {Item} item
 * @param {StepName} name
 * @param {HTMLLIElement} row
 */
function withOutcome(item, name, row) {
  const step = work.wishFor(item, name);
  const result = step && work.resultOf(step);
  if (result) row.append(group("outcome", ...wishOutcome(step, result)));
  else if (step) row.append(group("outcome", aside(tr("Working…"))));
  return Object.assign(row, { id: name });
}

/** @type {Result | undefined} */
let revealed;

/** The answer to a button may lie below the screen. */
function revealOutcome() {
  const step = work.wishes.at(-1);
  const result = step && work.resultOf(step);
  if (!result || result === revealed) return;
  revealed = result;
  document.querySelector(`#${step.name} .outcome`)?.scrollIntoView({ block: "nearest" });
}

/** @param {Item} item */
function retargetRow(item) {
  const control = shelf.profilePath()
    ? actionButton(tr("Update the package"), () => work.wish(retargetStep(item)))
    : addButton("profile");
  const purpose = tr("After a game update: moves it to the character's new catalog.");
  return withOutcome(item, "retarget", savingRow(tr("An updated package"), purpose, control));
}

/** @param {Item} item */
function fitRow(item) {
  const worst = work.result(item, "budget")?.reports[0].platforms?.["windows-x64"]?.worst;
  if (!worst || worst.texture_bytes < 2 ** 20) return [];
  const words = work.wishFor(item, "fit")?.call.words;
  const half = (worst.mesh_bytes + worst.texture_bytes / 2) / 2 ** 20;
  const value = words ? Number(words[words.indexOf("--fit") + 1]) / 2 ** 20 : Math.ceil(half);
  const size = make("input", {
    type: "number",
    min: "0.001",
    step: "any",
    required: true,
    value: `${+value.toFixed(3)}`,
  });
  const fit = () => {
    if (!size.reportValidity()) return;
    const flags = [
      ...profileFlag(),
      "--platform",
      "windows-x64",
      "--fit",
      `${Math.floor(size.valueAsNumber * 2 ** 20)}`,
    ];
    work.wish(
      commandStep(
        item,
        "fit",
        "convert",
        ...flags,
        "--out",
        `/out/${outputName(item, "-small.bem")}`,
      ),
    );
  };
  const row = savingRow(
    tr("A lighter package"),
    tr("Halves the largest textures until it fits."),
    make("label", {}, tr("At most"), " ", size, " MiB"),
    actionButton(tr("Shrink"), fit),
  );
  return [withOutcome(item, "fit", row)];
}

/** @param {Item} item */
function exportRow(item) {
  const flags = [...rigAndMotionFlags(item), "--out", `/out/${outputName(item, ".glb")}`];
  const control = actionButton(tr("Make a GLB"), () =>
    work.wish(commandStep(item, "export", "export", ...flags)),
  );
  const purpose = tr("The figure as a .glb file, for Blender and other programs.");
  return withOutcome(item, "export", savingRow(tr("A 3D model"), purpose, control));
}

/** @param {Item} item */
function savingCard(item) {
  const saveText = () => saveFile(new Blob([cardsAsText()]), outputName(item, "-report.txt"));
  const rows = [
    savingRow(
      tr("The report"),
      tr("Text is for people, and JSON for programs."),
      actionButton(tr("Save as text"), saveText),
      actionButton(tr("Save as JSON"), () => saveReport(item)),
    ),
  ];
  const [path, packed] = (hasFigure(item) && shelf.packed.get(item.path)) || [];
  if (path && packed) {
    const purpose = tr("The project, packed into the file that the game loads.");
    rows.unshift(savingRow(tr("The package"), purpose, saveButton(nameOf(path), packed)));
  }
  if (hasFigure(item) && isBem(item)) rows.push(retargetRow(item), ...fitRow(item));
  if (hasFigure(item)) rows.push(exportRow(item));
  return [
    make("h2", {}, tr("Save")),
    make("ul", { className: "rows" }, ...rows),
    rows.length > 1 && aside(tr("Your own file is never changed.")),
  ];
}
