// The tab of findings.

/**
 * @param {Show} show
 * @param {Finding} finding
 */
function jumpButtons(show, finding) {
  const jump = jumpOf(show, finding);
  if (!jump) return [];
  const made = button(tr("Show it"), jump, { className: "link" });
  const isShown = () => show.mod.findings[show.place?.finding ?? -1] === finding;
  return [follow(made, () => (made.ariaCurrent = `${isShown()}`))];
}

/** @param {Show} show */
function findingsContent(show) {
  const { mod } = show;
  /** @type {HTMLElement[]} */
  const lines = [];
  if (mod.failure !== null) {
    const text = tr("It could not be judged: {reason}", { reason: trReported(mod.failure) });
    lines.push(make("p", { className: "alert fail", role: "alert" }, text));
  } else if (!mod.checked && mod.variants.length) {
    const text = tr("The checks were not run, because the page was written with --no-check.");
    lines.push(make("p", { className: "alert unjudged" }, text));
  } else if (!verdictOf(mod).count) {
    lines.push(make("p", { className: "alert ok" }, tr("No errors and no warnings.")));
  }
  const list = findingList(mod.findings, (finding) => jumpButtons(show, finding));
  return lines.length ? [make("section", {}, ...lines), list] : [list];
}
