// What `diff` says of a package and its earlier version.

/** @param {Change} change */
function changeText({ part, message }) {
  return part ? `${part}: ${trReported(message)}` : sentence(trReported(message));
}

/**
 * The result of `diff`, unless the earlier version is plainly that of another package on the shelf.
 * @param {Item} item
 */
function comparisonOf(item) {
  const keepsId = (/** @type {Item} */ one) =>
    work
      .result(one, "diff")
      ?.reports[0].changes?.every(
        ({ details }) => !details?.some(({ what }) => what === '"package_id"'),
      );
  const isOfAnother = keepsId(item) === false && shelf.withRole("subject").some(keepsId);
  return isOfAnother ? undefined : work.result(item, "diff");
}

/** @param {Result} result */
function changesCard(result) {
  const { changes = [], lost = [] } = result.reports[0];
  const heading = make("h2", {}, tr("Since the earlier version"));
  if (failureOf(result)) return [heading, aside(failureOf(result))];
  const kept = changes.length
    ? tr("Players keep what they have saved.")
    : tr("Nothing has changed.");
  const answer = lost.length
    ? answerLine("warn", tr("Some players will lose what they have saved."))
    : answerLine("ok", kept);
  const losses = lost.map(({ message, effect }) =>
    group(
      "loss",
      make("p", {}, sentence(trReported(message))),
      aside(sentence(trReported(effect))),
    ),
  );
  const summary = tr("Changes: {count}", { count: changes.length });
  return [
    heading,
    answer,
    ...losses,
    changes.length > 0 && foldedList(summary, changes.map(changeText)),
  ];
}
