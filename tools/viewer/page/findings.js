// The findings of reports as a list, with each cause told once.

/**
 * @typedef {object} Finding As in spec/schemas/report.schema.json.
 * @property {string} rule
 * @property {"error" | "warning" | "note"} severity
 * @property {string} message
 * @property {string} advice
 * @property {string} [member]
 * @property {string} [pointer]
 * @property {number} [offset]
 * @property {number} [line]
 * @property {string} [options]
 * @property {boolean} [game_refuses]
 * @property {string | null} [game_message]
 * @property {string[]} [symptoms]
 * @property {number} [more]
 */

/** @typedef {(finding: Finding, row: HTMLElement) => HTMLElement[]} JumpButtons */

const SEVERITIES = ["error", "warning", "note"];

/**
 * Findings of one rule with one fix have one cause. Errors come first.
 * @param {Finding[]} findings
 */
function groupByCause(findings) {
  /** @type {Map<string, Finding[]>} */
  const causes = new Map();
  for (const finding of findings) {
    const key = `${finding.severity} ${finding.rule} ${finding.advice}`;
    if (!causes.has(key)) causes.set(key, []);
    causes.get(key)?.push(finding);
  }
  const rank = (/** @type {Finding[]} */ cause) => SEVERITIES.indexOf(cause[0].severity);
  return [...causes.values()].sort((a, b) => rank(a) - rank(b));
}

/** @param {string} text */
function sentence(text) {
  return /^[a-z]+[ ,:;]/.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
}

/** @param {string} text Its flags become code, which no line breaks. */
function withFlags(text) {
  const pieces = text.split(/(--[a-z][a-z0-9-]*)/);
  return pieces.map((piece, i) => (i % 2 ? make("code", {}, piece) : piece));
}

/** @param {string} options */
const hasManyOptions = (options) => options.split("&").length > 4;

/** @param {Finding} finding */
function placesOf({ member, pointer, line, offset, options, more }) {
  return [
    member,
    pointer,
    line !== undefined && tr("line {line}", { line }),
    offset && !pointer && tr("byte {offset}", { offset }),
    options && !hasManyOptions(options) && tr("with the options {options}", { options }),
    more && tr("more places: {count}", { count: more }),
  ].filter((place) => typeof place === "string" && place !== "");
}

/**
 * @param {string} summary
 * @param {(Node | string)[]} entries
 */
function foldedList(summary, entries) {
  const items = entries.map((entry) => make("li", {}, entry));
  return make("details", {}, make("summary", {}, summary), make("ul", {}, ...items));
}

/**
 * @param {HTMLElement} row
 * @param {Finding} finding
 * @param {JumpButtons} jumps
 */
function fillOccurrence(row, finding, jumps) {
  const places = placesOf(finding).map((place) => make("span", {}, `${place}`));
  row.append(
    make("p", { className: "message" }, trReported(finding.message)),
    make("p", { className: "where" }, ...places, ...jumps(finding, row)),
  );
  if (finding.options && hasManyOptions(finding.options))
    row.append(
      foldedList(tr("A choice of options that shows it"), [finding.options.replaceAll("&", ", ")]),
    );
  if (finding.symptoms) {
    const lines = finding.symptoms.map((symptom) => trReported(symptom));
    row.append(foldedList(tr("What follows from it: {count}", { count: lines.length }), lines));
  }
  return row;
}

/** @param {Finding["severity"]} severity */
function severityBadge(severity) {
  const names = { error: tr("Error"), warning: tr("Warning"), note: tr("Note") };
  return make("span", { className: `badge ${severity}` }, names[severity]);
}

/**
 * @param {Finding[]} cause
 * @param {JumpButtons} jumps
 */
function causeItem([first, ...others], jumps) {
  const item = make(
    "li",
    { className: "cause" },
    make("header", {}, severityBadge(first.severity), make("code", {}, first.rule)),
    fillOccurrence(make("div", {}), first, jumps),
  );
  const label = first.severity === "note" ? tr("Tip") : tr("Fix");
  const advice = withFlags(sentence(trReported(first.advice)));
  item.append(make("p", { className: "fix" }, make("b", {}, label), ...advice));
  if (others.length) {
    const rows = others.map((other) => fillOccurrence(make("div", {}), other, jumps));
    item.append(foldedList(tr("More with this cause: {count}", { count: rows.length }), rows));
  }
  if (first.game_message) {
    const quote = make("code", {}, first.game_message);
    item.append(make("p", { className: "dim" }, tr("The game's message:"), " ", quote));
  }
  return item;
}

/**
 * @param {Finding[]} findings
 * @param {JumpButtons} jumps Gives the buttons that lead to a finding's place.
 */
function findingList(findings, jumps) {
  const items = groupByCause(findings).map((cause) => causeItem(cause, jumps));
  return make("ul", { className: "findings" }, ...items);
}
