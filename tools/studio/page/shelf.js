// The files that the user has added: what each is, and what it is used for.

/** @type {Record<Kind, Role[]>} What each kind can be used for; by default, the first. */
const ROLES_OF_KIND = {
  package: ["subject", "baseline"],
  project: ["subject"],
  x4: ["subject", "baseline", "game"],
  actor: ["subject", "baseline", "rig"],
  motion: ["subject", "motion"],
  settings: ["subject"],
  log: ["subject"],
  archive: ["subject"],
  fbx: ["subject"],
  xml: ["subject"],
  cat: ["subject"],
  dat: ["subject"],
  unknown: ["subject"],
  profile: ["profile"],
  preview: ["profile"],
  rig: ["rig"],
  game: ["game"],
  part: ["other"],
  folder: ["other"],
};

/** @type {Role[]} Of any other role, only the latest file counts. */
const ROLES_OF_MANY = ["subject", "profile", "motion", "other"];
/** @type {Kind[]} */
const KINDS_WITH_FIGURE = ["package", "x4", "actor"];
/** @type {Kind[]} Subjects of which the page can only say what they are. */
const KINDS_NOT_READ = ["archive", "fbx", "unknown", "xml", "cat", "dat"];

/** `--profile` takes one path, so several profiles are also shown to the command in one folder. */
const PROFILES_FOLDER = "(catalogs)";
const EARLIER_FOLDER = "(earlier)";

/** @type {(path: string, folder: string) => boolean} */
const liesIn = (path, folder) => path === folder || path.startsWith(`${folder}/`);
/** @param {string} path */
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);
/** @param {string} path */
const topOf = (path) => path.split("/", 1)[0];

class Shelf {
  constructor() {
    /** @type {Map<string, Blob>} In the order in which they came. */
    this.added = new Map();
    /** @type {Map<string, Kind>} */
    this.kinds = new Map();
    /** @type {Map<string, Role>} Those that the user gave. One may cover a whole folder. */
    this.chosenRoles = new Map();
    /** @type {Map<string, Map<string, Blob>>} The packages of each bundle. */
    this.unpacked = new Map();
    /** @type {Item[]} */
    this.items = [];
    /** @type {Map<Role, Item[]>} */
    this.byRole = new Map();
    /** @type {Map<string, Blob>} All that a command may read. */
    this.files = new Map();
    this.isExample = false;
  }

  /**
   * A file or folder takes the place of one of the same name. Gives the paths that are new.
   * @param {Map<string, Blob>} files
   * @param {Role} [role]
   */
  add(files, role) {
    const names = [...new Set([...files.keys()].map(topOf))];
    const taken = new Set([...this.added.keys()].map(topOf));
    const clashes = role === "baseline" && names.some((name) => taken.has(name));
    const prefix = clashes ? `${EARLIER_FOLDER}/` : "";
    const paths = names.map((name) => prefix + name);
    for (const path of paths) if (taken.has(topOf(path))) this.remove(path);
    if (!role) this.removePiecesOf(files);
    for (const [path, file] of files) this.added.set(prefix + path, file);
    return paths;
  }

  /**
   * A file that was chosen without its folder gives way to that folder.
   * @param {Map<string, Blob>} files
   */
  removePiecesOf(files) {
    for (const [path, { size }] of files) {
      const name = nameOf(path);
      const isPiece = ["xml", "cat", "dat", "project"].includes(this.kinds.get(name) ?? "");
      if (isPiece && this.added.get(name)?.size === size) this.remove(name);
    }
  }

  /** @param {{path: string, kind: Kind}[]} sorted As sort.c prints them. */
  setKinds(sorted) {
    const paths = new Set([...this.added.keys()].map((path) => path.toLowerCase()));
    /** @type {(path: string) => Kind} */
    const x4Kind = (path) => {
      if (path.endsWith(".xml")) return "xml";
      if (path.endsWith(".cat") && !paths.has(path.replace(/cat$/, "dat"))) return "cat";
      // One that has its .cat is sorted as a part.
      return path.endsWith(".dat") ? "dat" : "x4";
    };
    this.kinds = new Map(
      sorted.map(({ path, kind }) => [
        path,
        kind === "x4" && this.added.has(path) ? x4Kind(path.toLowerCase()) : kind,
      ]),
    );
  }

  /** @param {string} place A file or a folder. */
  remove(place) {
    for (const map of [this.added, this.kinds, this.chosenRoles, this.unpacked])
      for (const path of map.keys()) if (liesIn(path, place)) map.delete(path);
  }

  /**
   * Files that were asked for by their role. If none fits it, the first is used all the same, so
   * that the command says what is wrong with it. A mod stays a mod.
   * @param {string[]} places
   * @param {Role} role
   */
  intend(places, role) {
    const inside = [...this.kinds].filter(([path]) => places.some((place) => liesIn(path, place)));
    const fitting = inside.filter(([, kind]) => ROLES_OF_KIND[kind].includes(role));
    const isFolderOfActors =
      role === "baseline" && !this.added.has(places[0]) && fitting.length > 1;
    if (fitting.length && !isFolderOfActors)
      for (const [path] of fitting) this.chosenRoles.set(path, role);
    else if (["unknown", undefined].includes(this.kinds.get(places[0])))
      this.chosenRoles.set(places[0], role);
  }

  /** Works out the items and the files from all else. */
  arrange() {
    const folders = [...this.chosenRoles.keys()].filter((path) => !this.kinds.has(path));
    const kinds = new Map(
      [...this.kinds].filter(([path]) => !folders.some((folder) => liesIn(path, folder))),
    );
    for (const folder of folders) kinds.set(folder, "folder");
    const hasFigure = [...kinds.values()].some((kind) => KINDS_WITH_FIGURE.includes(kind));
    // Its buffers and images lie beside it.
    const hasLooseRig = [...kinds.keys()].some((path) => /^[^/]*\.gltf$/i.test(path));
    const arrival = new Map([...this.added.keys()].map((path, i) => [topOf(path), i]));
    const place = (/** @type {string} */ path) => arrival.get(topOf(path)) ?? 0;

    this.files = new Map(this.added);
    this.items = [];
    for (const [path, kind] of [...kinds].sort(([a], [b]) => place(a) - place(b))) {
      let role = ROLES_OF_KIND[kind][0];
      if (kind === "motion" && hasFigure) role = "motion";
      if (kind === "unknown" && (path.includes("/") || hasLooseRig)) role = "other";
      this.items.push({ path, kind, role: this.chosenRoles.get(path) ?? role });
      for (const [inner, file] of this.unpacked.get(path) ?? []) {
        this.files.set(inner, file);
        this.items.push({ path: inner, kind: "package", role: "subject" });
      }
    }
    this.byRole = new Map(this.items.map(({ role }) => [role, []]));
    for (const item of this.items) this.byRole.get(item.role)?.push(item);
    this.gatherProfiles();
  }

  gatherProfiles() {
    const profiles = this.withRole("profile");
    for (const { path, kind } of profiles.length > 1 ? profiles : []) {
      const paths = kind === "profile" ? [path] : [...this.added.keys()];
      for (const inner of paths.filter((inner) => liesIn(inner, path)))
        this.files.set(`${PROFILES_FOLDER}/${inner}`, this.added.get(inner) ?? new Blob());
    }
  }

  /** @param {Role} role */
  withRole(role) {
    return this.byRole.get(role) ?? [];
  }

  /** @param {Role} role */
  latest(role) {
    return this.withRole(role).at(-1);
  }

  /** @param {Item} item */
  isUsed(item) {
    return ROLES_OF_MANY.includes(item.role) || this.latest(item.role) === item;
  }

  profilePath() {
    return this.withRole("profile").length > 1 ? PROFILES_FOLDER : this.latest("profile")?.path;
  }

  /** A preview pack serves where there is no rig. */
  rigPath() {
    const preview = this.withRole("profile").filter(({ kind }) => kind === "preview");
    return (this.latest("rig") ?? preview.at(-1))?.path;
  }
}
