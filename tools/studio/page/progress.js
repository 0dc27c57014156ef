// The bar that says what is going on, with a button to stop it.

/** @type {{label: string, stop: () => void, size?: number}[]} The last is shown. */
let activities = [];

/**
 * @template T
 * @param {string} label
 * @param {() => void} stop
 * @param {Promise<T>} running
 * @param {number} [size] How many bytes it will read, if that is known.
 */
async function whileShowing(label, stop, running, size) {
  const activity = { label, stop, size };
  activities.push(activity);
  showProgress(null);
  try {
    return await running;
  } finally {
    activities = activities.filter((other) => other !== activity);
    redraw();
  }
}

/** @param {Progress | null} progress */
function showProgress(progress) {
  const activity = activities.at(-1);
  // One button serves all steps, so that a press is not lost between two of them.
  refill("progress", [!activity], () => {
    if (!activity) return [];
    const stop = actionButton(tr("Cancel"), () => activities.at(-1)?.stop());
    return [
      toneMark("busy"),
      make("span", { id: "activity" }),
      make("progress", { id: "share" }),
      stop,
    ];
  });
  if (!activity) return;
  const bar = byId("share", HTMLProgressElement);
  bar.ariaLabel = box("activity").textContent = activity.label;
  const share =
    activity.size && progress?.bytesRead ? progress.bytesRead / activity.size : progress?.share;
  bar.value = share ?? 0;
  bar.hidden = share === undefined;
}
