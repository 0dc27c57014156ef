// What a repair does not decide alone, as forms. The answers become flags.

/**
 * Runs a step again with more of a flag, so that earlier answers are kept.
 * @param {Step} step
 * @param {string} flag
 * @param {string[]} values
 */
function answerWith(step, flag, values) {
  const words = [...step.call.words, ...values.flatMap((value) => [flag, value])];
  work.wish({ ...step, call: { ...step.call, words } });
}

/**
 * @param {Step} step
 * @param {Question[]} questions
 */
function renamingForm(step, questions) {
  const asked = [...new Map(questions.map((question) => [question.name, question])).values()];
  const inputs = asked.map(({ candidates }) =>
    make("input", { type: "text", value: candidates[0] ?? "" }),
  );
  const rows = asked.map(({ name, candidates }, i) => {
    const offers = candidates.map((text) =>
      actionButton(text, () => (inputs[i].value = text), "link"),
    );
    const label = make("label", {}, tr("What is {name} called now?", { name }), inputs[i]);
    return group("question", label, group("buttons", ...(offers.length > 1 ? offers : [])));
  });
  const answer = () =>
    answerWith(
      step,
      "--map",
      asked.map(({ name }, i) => `${name}=${inputs[i].value}`),
    );
  return [
    make(
      "p",
      {},
      tr("The game no longer has these names. Check each guess. Leave it empty if a part is gone."),
    ),
    ...rows,
    group("buttons", actionButton(tr("Update with these names"), answer, "primary")),
  ];
}

/**
 * The textures that `convert` will not filter until it knows whether they are normal maps.
 * @param {Finding[]} findings
 */
function unlabelledTextures(findings) {
  const doubts = findings.filter(({ rule }) =>
    /^convert\.normal\.(unlabelled|no-encoding)$/.test(rule),
  );
  return [
    ...new Set(
      doubts.flatMap(
        ({ message }) => /^texture \d+ \((.*), [^,]+, \d+x\d+, /.exec(message)?.[1] ?? [],
      ),
    ),
  ];
}

/**
 * @param {Step} step
 * @param {string[]} names
 */
function normalMapForm(step, names) {
  const encodings = [
    ["", tr("Choose…")],
    ["xy-unorm", tr("A normal map that looks yellow-green (X and Y only)")],
    ["xyz-unorm", tr("A normal map that looks blue (X, Y and Z)")],
    ["plain", tr("No normal map")],
  ];
  const choices = names.map(() =>
    make(
      "select",
      { required: true },
      ...encodings.map(([value, text]) => make("option", { value }, text)),
    ),
  );
  const answer = () =>
    choices.every((choice) => choice.reportValidity()) &&
    answerWith(
      step,
      "--normal",
      names.map((name, i) => `${name}=${choices[i].value}`),
    );
  return [
    make(
      "p",
      {},
      tr("Normal maps are shrunk in their own way, and the package does not say which these are."),
    ),
    ...names.map((name, i) =>
      group("question", make("label", {}, tr("What is {name}?", { name }), choices[i])),
    ),
    group("buttons", actionButton(tr("Shrink with these answers"), answer, "primary")),
  ];
}
