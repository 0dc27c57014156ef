// The text of reports is written for the command line. Here it gets the page's words.

const COMMAND_OR_FLAG =
  /modref (?:validate|inspect|load|budget|convert|retarget|check|pose|pack|drive)\b|(?<![\w-])--[a-z]/;

/**
 * Advice that is all about a command, by how it starts.
 * @param {string} english
 */
function adviceInPageWords(english) {
  const addIt = tr("add the package here, with the character's current catalog, to see the cause");
  const starts = {
    "halve its sides with modref": tr("halve its sides, or use a block format"),
    "halve its sides, as modref": tr(
      "halve its sides, or leave it out if it equals the game's own",
    ),
    "scale it down with modref": tr("scale it down to 2048 a side"),
    "2048 or 4096 a side": tr("scale it down: 2048 or 4096 a side suits phones"),
    "shrink the textures with modref": tr("shrink the textures to at most 4096 a side"),
    "use smaller textures, as modref": tr("use smaller textures"),
    "run modref convert PACKAGE --platform android-arm64 --fit": tr(
      "make a lighter package, of at most 150 MiB on a phone, or the scenery may blur",
    ),
    "run modref convert PACKAGE --fit": tr("make a lighter package"),
    "run modref convert PACKAGE --platform android-arm64 --max-side": tr(
      "shrink the textures to at most 8192 a side",
    ),
    "give a larger --fit": tr("allow a larger size, or decimate the meshes"),
    "import the package again with": tr("import the package again with release 4.2.2 or later"),
    "write ids, not names": tr("write ids, not names, as group:choice in runtime.ini"),
    "run modref validate on the project": tr("mend the errors of the project first"),
    "run modref validate on the package": addIt,
    "run modref load on the package": addIt,
    "check the path and the saved options": tr("check the path and the saved options"),
    'add "normal_encoding" to it': tr("add normal_encoding to it"),
    "give --normal": tr("say what kind of normal map it is, when the page asks"),
    "give --game-dir, --compare-mod": tr(
      "add the X4 folder or the stock figure; for a package, a rig with the game's original meshes",
    ),
  };
  return Object.entries(starts).find(([start]) => english.startsWith(start))?.[1];
}

/**
 * @param {string} text In the page's language.
 */
function withPageNames(text) {
  /** @type {[RegExp, string][]} */
  const names = [
    [/(?:run|运行) modref retarget(?: PACKAGE .*? NEW\.bem)?/, tr("update the package")],
    [/--game-dir/, tr("the X4 folder")],
    [/--baseline/, tr("the stock figure")],
    [/--motion/, tr("motion files")],
    [/--rig/, tr("rig")],
    [/--profile|(?<=\b(?:the|no|incomplete) )profile\b|游戏资料/, tr("catalog")],
    [/(?<=\b(?:the|its) )baseline\b|基准(?!表|映射)/, tr("original")],
  ];
  // Chinese sets blanks around a flag, but none between its own words.
  const [before, after] = isChinese() ? ["(?:(?<![!-~]) )?", "(?: (?![!-~]))?"] : ["", ""];
  return names.reduce(
    (text, [{ source }, name]) =>
      text.replace(new RegExp(`${before}(?:${source})${after}`, "g"), name),
    text,
  );
}

/**
 * Advice, an error or a reason. A later clause that offers a command is left out.
 * @param {string} english
 */
function inPageWords(english) {
  const clauses = withPageNames(adviceInPageWords(english) ?? trReported(english)).split(
    /(?=; |；)/,
  );
  return clauses.filter((clause, i) => i === 0 || !COMMAND_OR_FLAG.test(clause)).join("");
}

/**
 * The file that a message starts with goes among its places, unless the verdict names it already.
 * @param {Item} item
 * @param {Finding} finding
 * @returns {Finding}
 */
function findingInPageWords(item, finding) {
  const reworded = (/** @type {string} */ english) => withPageNames(trReported(english));
  const [start, file = ""] =
    /^(?:[a-z]+ (?=\S))?([^:]+\.(?:xac|bem|zip)): /i.exec(finding.message) ?? [];
  const whole = reworded(finding.message);
  const hasFile =
    finding.rule.startsWith("motion.") && start && whole.startsWith(start.slice(0, -2));
  const message = hasFile ? whole.slice(start.length - 1).trim() : whole;
  const isDefault =
    isBem(item) && finding.member === work.result(item, "check")?.reports[0].variants?.[0]?.name;
  const places = [!isDefault && finding.member, hasFile && item.kind === "x4" && file];
  return {
    ...finding,
    // Any other first word may be a name.
    message: /^(the|an?|in|no|it|there) /.test(message) ? sentence(message) : message,
    member: places.filter(Boolean).join(" · "),
    symptoms: finding.symptoms?.map(reworded),
    advice: inPageWords(finding.advice),
  };
}

/**
 * @param {Item} item
 * @param {Finding[]} findings
 * @param {JumpButtons} jumps These get each finding as it was reported.
 */
function rewordedList(item, findings, jumps) {
  const reported = new Map(findings.map((one) => [findingInPageWords(item, one), one]));
  return findingList([...reported.keys()], (one, row) => jumps(reported.get(one) ?? one, row));
}
