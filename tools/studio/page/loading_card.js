// Whether the game loads a package or a runtime.ini, on each platform.

/** @param {Result | undefined} result */
function failureOfLoad(result) {
  const name = / has no profile of ([^;]+)$/.exec(result?.detail ?? "")?.[1];
  return name
    ? tr("The catalog is another character's. Add the one for {name}.", { name })
    : failureOf(result);
}

/**
 * @param {Result} result
 * @returns {[Tone, string, string]}
 */
function wordsForLoad(result) {
  const { outcome, findings = [], undecided = [], every_selection } = result.reports[0];
  if (failureOf(result)) return ["unjudged", tr("Cannot tell"), failureOfLoad(result)];
  if (outcome === "refused")
    return ["fail", tr("Will be refused"), tr("The errors above say why.")];
  if (outcome === "original")
    return ["unjudged", tr("No mod is in effect"), tr("The game shows its own models.")];
  if (outcome !== "loaded") {
    const reason = findings.some(isFault)
      ? tr("See the warnings above.")
      : tr("Nothing speaks against it, but the catalog does not hold enough to be sure.");
    return ["unjudged", tr("Cannot tell"), reason];
  }
  const choices = every_selection
    ? tr("With every choice of options.")
    : tr("With the saved options.");
  const answer = undecided.length ? tr("Will load, as far as can be told") : tr("Will load");
  return ["ok", answer, choices];
}

/**
 * @param {Item} item
 * @param {Platform} platform
 */
function platformTile(item, platform) {
  const result = work.result(item, platform);
  const unavailable = work.result(item, "budget")?.reports[0].platforms?.[platform]?.unavailable;
  const [tone, answer, reason] = result
    ? wordsForLoad(result)
    : unavailable
      ? ["unjudged", tr("Not made for it"), sentence(inPageWords(unavailable))]
      : ["unjudged", tr("Not checked"), ""];
  const isPhone = platform === "android-arm64";
  const name = isPhone ? tr("Android phone") : tr("Windows");
  const words = group("", aside(name), make("h3", {}, answer), make("p", {}, reason));
  const undecided = failureOf(result) ? [] : result?.reports[0].undecided;
  const open = new Set(undecided?.map(({ message }) => sentence(inPageWords(message))));
  if (open.size)
    words.append(foldedList(tr("Not checked: {count}", { count: open.size }), [...open]));
  return group(`tile ${tone}`, icon(isPhone ? "phone" : "computer"), words);
}

/** @param {Item} item */
function loadingCard(item) {
  const costs = Object.values(work.result(item, "budget")?.reports[0].platforms ?? {});
  const isKnown =
    PLATFORMS.some((name) => work.result(item, name)) || costs.some((cost) => cost.unavailable);
  if (!isKnown) return [];
  const tiles = PLATFORMS.map((platform) => platformTile(item, platform));
  return [make("h2", {}, tr("Will it load?")), group("tiles", ...tiles)];
}
