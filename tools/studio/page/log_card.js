// What `explain` says of the game's log.

/**
 * @param {Log} log
 * @returns {Finding[]}
 */
function findingsOfLog({ characters }) {
  return characters.flatMap(({ id, problems }) =>
    problems.map((problem) => {
      const symptoms = problem.consequences.map(({ message }) => message);
      if (problem.loaded_later) symptoms.push(tr("The model did load after this."));
      return {
        rule: problem.rule ?? "",
        severity: problem.severity,
        message: problem.meaning ?? tr("The game reports: {message}", { message: problem.message }),
        advice: problem.advice,
        member: id ?? undefined,
        line: problem.line,
        game_message: problem.meaning && problem.message,
        symptoms: symptoms.length ? symptoms : undefined,
        more: problem.count - 1,
      };
    }),
  );
}

/**
 * @param {Log} log
 * @returns {[Tone, string, string]}
 */
function wordsForLog({ outcome, time }) {
  const launch = time
    ? tr("This is about the last launch of the game, at {time}.", { time })
    : tr("This is about the last launch of the game.");
  if (outcome === "refused") return ["fail", tr("Something did not load"), launch];
  if (outcome === "loaded") return ["ok", tr("Every mod in the log was loaded"), launch];
  const advice = tr("Show the character in the game, then add the log again.");
  return ["unjudged", tr("The log does not tell whether the mods load"), advice];
}

/** @param {Log} log */
function modelsCard({ characters, unknown_lines, last_unknown = [], problems_left_out }) {
  const outcomes = {
    loaded: ["ok", tr("Loaded")],
    refused: ["fail", tr("Not loaded")],
    unknown: ["unjudged", tr("Unknown")],
  };
  const rows = characters.flatMap(({ resources }) =>
    resources.map(({ name, outcome }) => {
      const [tone, text] = outcomes[outcome];
      return make(
        "li",
        {},
        make("span", {}, name),
        make("span", { className: `badge ${tone}` }, text),
      );
    }),
  );
  const unknown = last_unknown.map(({ line, message }) => make("code", {}, `${line}: ${message}`));
  return [
    rows.length > 0 && make("h2", {}, tr("Models in the log")),
    rows.length > 0 && make("ul", { className: "rows" }, ...rows),
    !!problems_left_out &&
      aside(tr("More problems, not listed: {count}", { count: problems_left_out })),
    unknown_lines > 0 &&
      foldedList(tr("Lines that modref does not know: {count}", { count: unknown_lines }), unknown),
  ];
}
