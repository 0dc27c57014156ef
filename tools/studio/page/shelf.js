// The files that the user has added: what each is, and what it is used for.

/** @type {Record<Kind, Role[]>} What each kind can be used for; by default, the first. */
const ROLES_OF_KIND = {
  package: ["subject", "earlier"],
  project: ["subject"],
  x4: ["subject", "earlier", "stock", "game"],
  actor: ["subject", "stock", "rig"],
  motion: ["subject", "motion"],
  settings: ["subject"],
  log: ["subject"],
  archive: ["subject"],
  zip: ["subject"],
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
const KINDS_WITH_FIGURE = ["package", "project", "x4", "actor"];
/** @type {Kind[]} Subjects of which the page can only say what they are. */
const KINDS_NOT_READ = ["archive", "zip", "fbx", "unknown", "xml", "cat", "dat"];

/** Loose actors in a folder of such a name are taken for the figure that a mod replaces. */
const STOCK_FOLDER = /^(?:.*\/)?(?:baseline|stock|vanilla|originals?|原版)(?=\/)/i;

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
    /** @type {Map<string, [string, Blob]>} The package that each project gives, with its path. */
    this.packed = new Map();
    /** `--profile` takes one path, so several profiles are also shown to the command in a folder. */
    this.profilesFolder = "";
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
    const clashes = role === "earlier" && names.some((name) => taken.has(name));
    // A mod's actors often have the names of those that they replace.
    const isLooseStock = role === "stock" && names.every((name) => files.has(name));
    const folder = isLooseStock ? tr("(stock figure)") : clashes ? tr("(earlier)") : "";
    const prefix = folder && `${folder}/`;
    const paths = isLooseStock ? [folder] : names.map((name) => prefix + name);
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
    for (const map of [this.added, this.kinds, this.chosenRoles, this.unpacked, this.packed])
      for (const path of map.keys()) if (liesIn(path, place)) map.delete(path);
  }

  /**
   * An unpacked game looks like a mod, but it is a folder and has no content.xml.
   * @param {string} path
   * @param {Kind} kind
   */
  rolesOf(path, kind) {
    const marks = [path.toLowerCase(), `${path.toLowerCase()}/content.xml`];
    const isMod =
      kind === "x4" && [...this.added.keys()].some((one) => marks.includes(one.toLowerCase()));
    return ROLES_OF_KIND[kind].filter((role) => !isMod || role !== "game");
  }

  /**
   * Gives a role to files that were asked for by it. False if they are of no use. A mod that was
   * chosen instead stays a mod.
   * @param {string[]} places
   * @param {Role} role
   */
  intend(places, role) {
    const inside = [...this.kinds].filter(([path]) => places.some((place) => liesIn(path, place)));
    const fitting = inside.filter(([path, kind]) => this.rolesOf(path, kind).includes(role));
    const isFolder = !this.added.has(places[0]);
    if (role === "stock" && isFolder && fitting.length > 1) this.chosenRoles.set(places[0], role);
    else for (const [path] of fitting) this.chosenRoles.set(path, role);
    if (fitting.length) return true;
    // The command says what is wrong with a damaged catalog.
    if (role === "profile" && /\.json$/i.test(places[0]) && inside[0][1] === "unknown")
      return !!this.chosenRoles.set(places[0], role);
    return !isFolder && inside.some(([, kind]) => kind !== "unknown" && kind !== "zip");
  }

  guessStock() {
    const models = [...this.kinds].filter(([, kind]) => kind === "actor" || kind === "x4");
    const folders = models.map(([path, kind]) => kind === "actor" && STOCK_FOLDER.exec(path)?.[0]);
    const folder = folders.find(Boolean);
    const isOpen = ![...this.chosenRoles.values()].includes("stock");
    if (folder && isOpen && folders.some((one) => !one)) this.chosenRoles.set(folder, "stock");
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

    this.files = new Map([...this.added, ...this.packed.values()]);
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
    this.profilesFolder = tr("(catalogs)");
    for (const { path, kind } of profiles.length > 1 ? profiles : []) {
      const paths = kind === "profile" ? [path] : [...this.added.keys()];
      for (const inner of paths.filter((inner) => liesIn(inner, path)))
        this.files.set(`${this.profilesFolder}/${inner}`, this.added.get(inner) ?? new Blob());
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

  /**
   * What the commands are given: for a project, its package once that is made.
   * @param {Item} item
   */
  inputOf({ path }) {
    return this.packed.get(path)?.[0] ?? path;
  }

  profilePath() {
    return this.withRole("profile").length > 1 ? this.profilesFolder : this.latest("profile")?.path;
  }

  /** A preview pack serves where there is no rig. */
  rigPath() {
    const preview = this.withRole("profile").filter(({ kind }) => kind === "preview");
    return (this.latest("rig") ?? preview.at(-1))?.path;
  }
}
