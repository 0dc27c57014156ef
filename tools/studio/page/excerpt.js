// The lines of a manifest, an XML file or a log that a finding points at.

const EXCERPT = { before: 4, after: 4, mostMarked: 24, longestLine: 400 };

/** @param {Item} item */
const isReadAsProject = (item) => item.kind === "project" && !hasFigure(item);

/**
 * @param {Item} item
 * @param {Finding} finding
 */
function hasExcerpt(item, { pointer, line, member }) {
  if (!isBem(item)) return line !== undefined;
  // The manifest of an export task lies in another file.
  if (isReadAsProject(item) && !/project\.json$/i.test(item.path)) return false;
  return !!pointer && !/\.bem$/i.test(member ?? "");
}

/**
 * Lays JSON out with one value to a line. It is not parsed, since a fault may lie in how a number
 * is spelt, or in a key that is given twice.
 * @param {string} json
 */
function linesOfJson(json) {
  const line =
    /\s*(?:("(?:[^"\\]|\\.)*")\s*:)?\s*("(?:[^"\\]|\\.)*"|[[\]{}]|[^\s,"[\]{}]+)\s*(,?)/gy;
  /** @type {{pointer: string, count: number}[]} */
  const open = [];
  return [...json.matchAll(line)].map(([, key, value, comma]) => {
    const closed = "]}".includes(value) ? open.pop() : undefined;
    const parent = open.at(-1);
    const name = key?.slice(1, -1).replaceAll("~", "~0").replaceAll("/", "~1");
    const pointer =
      closed?.pointer ?? (parent ? `${parent.pointer}/${name ?? parent.count++}` : "");
    const text = `${"  ".repeat(Math.min(open.length, 32))}${key ? `${key}: ` : ""}${value}${comma}`;
    if ("[{".includes(value)) open.push({ pointer, count: 0 });
    return { pointer, text };
  });
}

/**
 * A pointer to something absent marks what should have held it.
 * @param {string} text
 * @param {Finding} finding
 */
function markedLines(text, { pointer, line }) {
  if (!pointer) {
    const lines = text.split(/\r?\n/).map((one, i) => `${`${i + 1}`.padStart(4)}  ${one}`);
    return { lines, first: (line ?? 1) - 1, last: (line ?? 1) - 1 };
  }
  const lines = linesOfJson(text);
  const pointers = lines.map((one) => one.pointer);
  let place = pointer;
  while (place && !pointers.includes(place)) place = place.slice(0, place.lastIndexOf("/"));
  const [first, last] = [pointers.indexOf(place), pointers.lastIndexOf(place)];
  return { lines: lines.map((one) => one.text), first, last };
}

/**
 * @param {Item} item
 * @param {Finding} finding
 * @returns {Promise<string | null | undefined>}
 */
async function textBehind(item, { member = "" }) {
  const isLoose = isBem(item) ? isReadAsProject(item) : item.kind !== "x4";
  if (isLoose) return shelf.files.get(item.path)?.text();
  /** @type {Call} */
  const call = { entry: "studio_text", words: [asOperand(shelf.inputOf(item)), member] };
  return parseLines((await engine.run(call, shelf.files)).printed)[0]?.text;
}

/**
 * @param {Item} item
 * @param {Finding} finding
 */
async function excerptOf(item, finding) {
  const text = await textBehind(item, finding).catch(() => null);
  if (!text) return aside(tr("The text could not be read."));
  const isNested = isReadAsProject(item) && !finding.rule.startsWith("bem.project.");
  const pointer = isNested ? `/manifest${finding.pointer}` : finding.pointer;
  const { lines, first, last } = markedLines(text, { ...finding, pointer });
  const start = Math.max(first - EXCERPT.before, 0);
  const end = Math.min(last, first + EXCERPT.mostMarked) + EXCERPT.after + 1;
  const rows = lines.slice(start, end).map((line, i) => {
    const isMarked = start + i >= first && start + i <= last;
    return make(isMarked ? "mark" : "span", {}, line.slice(0, EXCERPT.longestLine));
  });
  return make("pre", { className: `excerpt ${finding.severity}` }, ...rows);
}

/**
 * @param {Item} item
 * @param {Finding} finding
 * @param {HTMLElement} row
 */
function excerptButton(item, finding, row) {
  /** @type {Promise<HTMLElement> | undefined} */
  let made;
  const button = actionButton(tr("Show the place"), toggle, "link");
  button.ariaExpanded = "false";
  async function toggle() {
    const excerpt = await (made ??= excerptOf(item, finding));
    if (excerpt.isConnected) excerpt.remove();
    else row.append(excerpt);
    button.ariaExpanded = `${excerpt.isConnected}`;
  }
  return button;
}
