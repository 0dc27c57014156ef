// What `diff` says of a package and its earlier version.

/** @param {Change} change */
function changeText({ part, message }) {
  return part ? `${part}: ${trReported(message)}` : sentence(trReported(message));
}

/** @param {Result} result */
function changesCard(result) {
  const { verdict, changes = [], lost = [], findings = [] } = result.reports[0];
  const heading = make("h2", {}, tr("Since the earlier version"));
  if (failureOf(result)) return [heading, aside(failureOf(result))];
  const answers = {
    ok: tr("Players keep the options that they have saved."),
    warn: tr("Some players will lose the options that they have saved."),
    fail: tr("The earlier version has errors, so the two cannot be compared."),
    unjudged: tr("Cannot tell"),
  };
  const tone = verdict ?? "unjudged";
  const summary = tr("Changes: {count}", { count: changes.length });
  return [
    heading,
    make("p", { className: "answer" }, toneMark(tone), answers[tone]),
    ...lost.map(({ message, effect }) =>
      group(
        "loss",
        make("p", {}, sentence(trReported(message))),
        aside(sentence(trReported(effect))),
      ),
    ),
    findings.length > 0 && findingList(findings, () => []),
    changes.length > 0 && foldedList(summary, changes.map(changeText)),
  ];
}
