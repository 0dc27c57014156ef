// The tab of motions.

/**
 * @param {Show} show
 * @param {number} index A motion, or REST.
 */
function motionRow(show, index) {
  const motion = show.mod.motions[index];
  const length = motion?.readable ? `${motion.duration.toFixed(2)} s` : tr("cannot be read");
  return tickRow(
    { name: "motion" },
    { get: () => show.motion === index, set: () => show.chooseMotion(index) },
    nameSpan(motion ? show.motionNames[index] : tr("Rest pose")),
    hintSpan(motion ? length : ""),
  );
}

/** @param {Show} show */
function motionsContent(show) {
  if (!show.mod.motions.length) return [];
  const search = make("input", { id: "search", type: "search", value: viewer.search });
  search.placeholder = search.ariaLabel = tr("Search the motions");
  search.oninput = acting(() => (viewer.search = search.value));
  const rows = [REST, ...show.mod.motions.keys()].map((index) => motionRow(show, index));
  const none = followText(make("p", { id: "no-motions", className: "hint" }), () =>
    viewer.foundMotions().length
      ? ""
      : tr("No motion has “{words}” in its name.", { words: viewer.search }),
  );
  let revealed = "";
  const list = follow(rowList("motions", rows), () => {
    const found = new Set([REST, ...viewer.foundMotions()]);
    rows.forEach((each, i) => (each.hidden = !found.has(i - 1)));
    const wanted = `${viewer.tab} ${show.motion}`;
    // Later, since the tab may still be hidden.
    if (wanted !== revealed) queueMicrotask(() => scrollToRow(rows[show.motion + 1]));
    revealed = wanted;
  });
  return [make("section", {}, search, list, none)];
}

/**
 * Unlike scrollIntoView, this leaves alone the page around a framed viewer.
 * @param {HTMLElement} target
 */
function scrollToRow(target) {
  const panel = target.closest('[role="tabpanel"]');
  if (!panel || !target.offsetParent) return;
  const [own, around] = [target.getBoundingClientRect(), panel.getBoundingClientRect()];
  if (own.top < box("search").getBoundingClientRect().bottom || own.bottom > around.bottom)
    panel.scrollTop += own.top - around.top - around.height / 2;
}
