// Controls that follow the viewer's state by themselves.

const UNCUT_CHARACTERS = 8;

const ICONS = {
  play: "M8 5.5v13l11-6.5z",
  pause: "M8.5 6v12M15.5 6v12",
  stop: "M7 7h10v10H7z",
  previous: "M6 6v12M18 6l-8 6 8 6z",
  next: "M18 6v12M6 6l8 6-8 6z",
  back: "M14.5 6.5 9 12l5.5 5.5",
  forward: "M9.5 6.5 15 12l-5.5 5.5",
  loop: "M17 3l3 3-3 3M4 12v-2a4 4 0 0 1 4-4h12M7 21l-3-3 3-3M20 12v2a4 4 0 0 1-4 4H4",
  advance: "M4 6h15M4 12h7M4 18h7M15.5 12v7l5.5-3.5z",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M11 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0",
  bones: "M4 18a2 2 0 1 0 4 0 2 2 0 1 0-4 0M16 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7.5 16.5l9-9",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM9 13a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  theme: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 3v18M12 8h8M12 12h9M12 16h8",
  keys: "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14h8",
};

/** @type {Map<Element, {update: () => void, moves: boolean}>} */
const followers = new Map();

/**
 * Keeps an element up to date for as long as it is in the page.
 * @template {Element} T
 * @param {T} element
 * @param {(element: T) => void} update
 * @param {boolean} moves Whether it changes while the motion plays.
 */
function follow(element, update, moves = false) {
  followers.set(element, { update: () => update(element), moves });
  return element;
}

function updateFollowers(onlyMoving = false) {
  for (const [element, { update, moves }] of followers) {
    if (!element.isConnected) followers.delete(element);
    else if (moves || !onlyMoving) update();
  }
}

/**
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Hidden while there is no text.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {() => string} text
 */
function followText(element, text, moves = false) {
  const update = () => {
    setText(element, text());
    element.hidden = !element.textContent;
  };
  return follow(element, update, moves);
}

/**
 * Builds an element's content again whenever its key changes.
 * @param {HTMLElement} element
 * @param {() => unknown} key
 * @param {() => (Node | string)[]} content
 */
function followContent(element, key, content) {
  let builtFor = "";
  return follow(element, () => {
    const wanted = JSON.stringify([key()]);
    if (wanted !== builtFor) element.replaceChildren(...content());
    builtFor = wanted;
  });
}

/**
 * Wraps what a control does, so that the page follows it.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => void} action
 * @returns {(...values: Arguments) => void}
 */
function acting(action) {
  return (...values) => {
    action(...values);
    viewer.changed();
  };
}

/**
 * @param {string} text
 * @param {() => void} action
 * @param {Partial<HTMLButtonElement>} properties
 */
function button(text, action, properties = {}) {
  return make("button", { onclick: acting(action), ...properties }, text);
}

/**
 * @param {HTMLElement} element
 * @param {keyof typeof ICONS} icon
 * @param {string} label
 */
function setIcon(element, icon, label) {
  if (element.title === label) return;
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", ICONS[icon]);
  svg.append(path);
  element.replaceChildren(svg);
  element.title = element.ariaLabel = label;
}

/**
 * @param {keyof typeof ICONS} icon
 * @param {string} label
 * @param {() => void} action
 * @param {string} id
 */
function iconButton(icon, label, action, id = "") {
  const made = button("", action, { id, className: "icon quiet" });
  setIcon(made, icon, label);
  return made;
}

/** @typedef {{get: () => boolean, set: (on: boolean) => void}} Switch */

/**
 * @template {string} Name
 * @param {Record<Name, boolean>} owner
 * @param {Name} name
 * @returns {Switch}
 */
function switchOf(owner, name) {
  return { get: () => owner[name], set: (on) => (owner[name] = on) };
}

/**
 * @param {keyof typeof ICONS} icon
 * @param {string} label
 * @param {Switch} state
 * @param {string} id
 */
function toggleButton(icon, label, { get, set }, id = "") {
  const made = iconButton(icon, label, () => set(!get()), id);
  return follow(made, () => (made.ariaPressed = `${get()}`));
}

/**
 * A labelled checkbox, or with a `name` a radio button.
 * @param {Partial<HTMLInputElement>} properties
 * @param {Switch} state
 * @param {(Node | string)[]} content
 */
function tickRow(properties, { get, set }, ...content) {
  const input = make("input", { type: properties.name ? "radio" : "checkbox", ...properties });
  input.onchange = acting(() => set(input.checked));
  follow(input, () => (input.checked = get()));
  return make("label", {}, input, ...content);
}

/** @param {(Node | string)[]} content */
const nameSpan = (...content) => make("span", { className: "name" }, ...content);
/** @param {(Node | string)[]} content */
const hintSpan = (...content) => make("span", { className: "hint" }, ...content);
/** @param {(Node | string)[]} content */
const row = (...content) => make("div", { className: "row" }, ...content);

/**
 * For one line. It is cut in the middle, since long names tend to differ at their ends.
 * @param {string} name
 */
function longName(name) {
  const characters = [...name];
  const end = characters.splice(-UNCUT_CHARACTERS).join("");
  const start = make("span", { className: "cut" }, characters.join(""));
  return make("span", { className: "long-name", title: name }, start, make("span", {}, end));
}

/**
 * @param {string} id
 * @param {Node[]} rows
 */
function rowList(id, rows) {
  const list = make("div", { id, className: "list" });
  for (const each of rows) list.append(each);
  return list;
}

/**
 * @param {string} title
 * @param {Node[]} content
 */
function section(title, ...content) {
  return make("section", {}, make("h2", {}, title), ...content);
}
