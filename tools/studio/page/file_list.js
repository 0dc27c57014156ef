// The list of the added files.

/** @param {Item} item */
function kindName({ kind }) {
  const names = {
    package: tr("Better Endfield package"),
    project: tr("Unpacked package"),
    x4: tr("X4 mod"),
    actor: tr("X4 model"),
    motion: tr("Motion"),
    settings: tr("A player's settings"),
    log: tr("Game log"),
    profile: tr("Character catalog"),
    preview: tr("Preview pack"),
    rig: tr("Rig"),
    fbx: tr("FBX model"),
    xml: tr("Part of an X4 mod"),
    cat: tr("Part of an X4 mod"),
    dat: tr("Part of an X4 mod"),
    game: tr("X4 folder"),
    archive: tr("Archive"),
    zip: tr("Archive"),
    folder: tr("Folder"),
    unknown: tr("Unknown file"),
    part: tr("Unknown file"),
  };
  return names[kind];
}

/** @param {Role} role */
function roleName(role) {
  const names = {
    subject: tr("Mod to check"),
    earlier: tr("Earlier version"),
    stock: tr("Stock figure"),
    profile: tr("Character catalog"),
    rig: tr("Rig"),
    game: tr("X4 folder"),
    motion: tr("Motion"),
    other: tr("Not used"),
  };
  return names[role];
}

/** @param {Role} role */
function whereToGet(role) {
  if (role === "profile")
    return tr(
      "This needs the character's catalog: its .json file in the folder tools/CustomModel/catalog of Better Endfield.",
    );
  if (role === "game") return tr("This needs the folder that holds X4.exe and 01.cat.");
  if (role === "stock") return tr("This needs the game's own .xac files of the body and the head.");
  if (role === "motion") return tr("This needs .xsm files.");
  if (role !== "rig") return tr("This needs the package or the X4 mod that players have now.");
  return tr(
    "This needs a rig: the game's original character with its animations. Export it from the game's files as a .glb. A preview pack of Better Endfield serves for the shape at rest.",
  );
}

/** @param {Role} role */
function addButton(role, className = "") {
  /** @type {Partial<Record<Role, string>>} */
  const labels = {
    profile: tr("Add a catalog"),
    rig: tr("Add a rig"),
    game: tr("Add the X4 folder"),
    earlier: tr("Add an earlier version"),
    stock: tr("Add the stock figure"),
    motion: tr("Add motions"),
  };
  const what = role === "game" ? "folder" : "files";
  const button = actionButton(labels[role] ?? "", () => chooseFiles(what, role), className);
  return Object.assign(button, { title: whereToGet(role) });
}

/** @param {Item} item */
function roleChoice(item) {
  const roles = shelf.rolesOf(item.path, item.kind);
  if (roles.length < 2 || !shelf.kinds.has(item.path)) return [];
  const options = roles.map((role) =>
    make("option", { selected: role === item.role }, roleName(role)),
  );
  const choice = make("select", {}, ...options);
  choice.onchange = () =>
    work.afterChange(() => void shelf.chosenRoles.set(item.path, roles[choice.selectedIndex]));
  return [make("label", { className: "role" }, tr("Use as"), choice)];
}

/** @param {Item} item */
function removeButton({ path }) {
  if (!shelf.kinds.has(path) && !shelf.chosenRoles.has(path)) return [];
  const title = tr("Remove {name}", { name: nameOf(path) });
  const onclick = () => work.afterChange(() => shelf.remove(path));
  return [
    make("button", { className: "quiet remove", title, ariaLabel: title, onclick }, icon("fail")),
  ];
}

/**
 * @param {Item} item
 * @param {string} text
 */
function fileLabel({ path }, text) {
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const above = folder ? [make("small", { className: "folder" }, folder)] : [];
  return make(
    "span",
    { className: "label", title: path },
    ...above,
    make("b", {}, nameOf(path)),
    make("small", {}, text),
  );
}

/**
 * @param {Item} item
 * @param {Assessment} assessment
 */
function subjectRow(item, { tone, headline }) {
  const isShown = item === shownItem();
  const properties = {
    className: "pick",
    ariaCurrent: `${isShown}`,
    onclick: () => showItem(item),
  };
  const pick = make("button", properties, toneMark(tone), fileLabel(item, headline));
  const hasChoice = isShown && shelf.withRole("subject").length > 1;
  return make("li", {}, pick, ...removeButton(item), ...(hasChoice ? roleChoice(item) : []));
}

/** @param {Item} item */
function helperRow(item) {
  const use = item.kind === "preview" ? kindName(item) : roleName(item.role);
  const label = fileLabel(
    item,
    shelf.isUsed(item) ? use : tr("Not used: a later file took its place"),
  );
  const choice = item.kind === "motion" ? [] : roleChoice(item);
  return make("li", { className: "helper" }, label, ...removeButton(item), ...choice);
}

/** A folder of catalogs or motions has dozens of files, so those are folded. */
function helperRows() {
  /** @type {[Role, string][]} */
  const many = [
    ["profile", tr("Catalogs: {count}", { count: shelf.withRole("profile").length })],
    ["motion", tr("Motions: {count}", { count: shelf.withRole("motion").length })],
  ];
  const rows = many.flatMap(([role, summary]) => {
    const rows = shelf.withRole(role).map(helperRow);
    if (rows.length < 3) return rows;
    return [
      make("li", {}, make("details", {}, make("summary", {}, summary), make("ul", {}, ...rows))),
    ];
  });
  /** @type {Role[]} */
  const single = ["rig", "game", "stock", "earlier"];
  return [...rows, ...single.flatMap((role) => shelf.withRole(role).map(helperRow))];
}

/** @param {Item | undefined} item */
function helperButtons(item) {
  /** @type {Partial<Record<Kind, Role[]>>} */
  const useful = {
    package: ["profile", "rig", "earlier"],
    project: ["profile", "rig", "earlier"],
    settings: ["profile"],
    x4: ["game", "stock", "earlier"],
    actor: ["game", "stock", "motion"],
  };
  const roles = (item && useful[item.kind]) ?? [];
  const buttons = roles
    .filter((role) => !shelf.latest(role))
    .map((role) => addButton(role, "link"));
  const chooseFolder = () => chooseFiles("folder", "earlier");
  if (item?.kind === "x4" && !shelf.latest("earlier"))
    buttons.push(actionButton(tr("Add an earlier folder"), chooseFolder, "link"));
  return buttons;
}

/** @type {boolean | undefined} As the user has left it. */
let listIsOpen;

/** @param {Map<Item, Assessment>} assessments */
function fileList(assessments) {
  const subjects = [...assessments].map(([item, assessment]) => subjectRow(item, assessment));
  const helpers = [
    ...helperRows(),
    ...helperButtons(shownItem()).map((one) => make("li", { className: "add" }, one)),
  ];
  const others = shelf.withRole("other").filter(({ kind }) => kind !== "part");
  const marks =
    subjects.length > 1 ? new Set([...assessments.values()].map(({ tone }) => tone)) : [];
  const title = tr("Your files: {count}", {
    count: shelf.items.length - shelf.withRole("other").length,
  });
  // On a phone, an open list would push the verdict out of sight.
  const open = listIsOpen ?? matchMedia("(min-width: 900px)").matches;
  const onclick = () => void (listIsOpen = !list.open);
  /** @type {HTMLDetailsElement} */
  const list = make(
    "details",
    { className: "card", open },
    make("summary", { onclick }, title, ...[...marks].map(toneMark)),
    make("ul", {}, ...subjects),
  );
  if (helpers.length)
    list.append(make("h2", {}, tr("To check against")), make("ul", {}, ...helpers));
  if (others.length) {
    const summary = tr("Other files: {count}", { count: others.length });
    list.append(
      foldedList(
        summary,
        others.slice(0, 200).map(({ path }) => path),
      ),
    );
  }
  list.append(choosingButtons(""));
  return [list];
}
