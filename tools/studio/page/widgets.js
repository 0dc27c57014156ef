// Small pieces that every card uses.

const ICONS = {
  ok: "M5 12.5l4.5 4.5L19 7.5",
  warn: "M12 5v9M12 18.5v.1",
  fail: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  unjudged: "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.3-1.7 2.5M12 18.5v.1",
  partial: "M5 12h.1M12 12h.1M19 12h.1",
  busy: "M12 5a7 7 0 1 1-7 7",
  drop: "M12 4v11M7.5 10.5L12 15l4.5-4.5M4 15v3a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-3",
  theme: "M20 14.5A8 8 0 0 1 9.5 4 8 8 0 1 0 20 14.5z",
  computer: "M3 5h18v11H3zM9 20h6M12 16v4",
  phone: "M8 3h8a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H8a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM11 18h2",
};

/** @param {keyof ICONS} name */
function icon(name) {
  const space = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(space, "svg");
  picture.appendChild(document.createElementNS(space, "path")).setAttribute("d", ICONS[name]);
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", "true");
  return picture;
}

/** @param {Assessment["tone"]} tone */
function toneMark(tone) {
  return make("span", { className: `mark ${tone}` }, icon(tone));
}

/**
 * @param {string} text
 * @param {() => unknown} action
 */
function actionButton(text, action, className = "") {
  return make("button", { className, onclick: () => void action() }, text);
}

/** @type {(className: string, ...children: (Node | string)[]) => HTMLElement} */
const group = (className, ...children) => make("div", { className }, ...children);
/** @param {string} text */
const aside = (text) => make("p", { className: "dim" }, text);

/** @type {(tone: Tone, text: string) => HTMLElement} */
const answerLine = (tone, text) => make("p", { className: "answer" }, toneMark(tone), text);

/** @type {Map<string, unknown[]>} */
const filledFrom = new Map();

/**
 * Builds the content of an element again if what it is made from has changed, and so keeps what
 * the user has opened or typed. An element without content is hidden.
 * @param {string} id
 * @param {unknown[]} sources
 * @param {() => (Node | string | false | undefined)[]} build
 */
function refill(id, sources, build) {
  const before = filledFrom.get(id);
  if (before?.length === sources.length && before.every((one, i) => one === sources[i])) return;
  filledFrom.set(id, sources);
  const element = box(id);
  const controls = () => [...element.querySelectorAll("button, select, input, summary")];
  const focused = controls().indexOf(document.activeElement ?? element);
  element.replaceChildren(...build().filter((child) => child !== false && child !== undefined));
  element.hidden = !element.firstChild;
  const control = controls()[focused];
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}

/** @param {number} bytes */
function sizeText(bytes) {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), 3);
  const amount = bytes / 1024 ** power;
  return `${amount.toFixed(power && amount < 100 ? 1 : 0)}\u00a0${["B", "KiB", "MiB", "GiB"][power]}`;
}

/**
 * @param {Blob} content
 * @param {string} name
 */
function saveFile(content, name) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
