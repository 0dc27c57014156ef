// What a package makes the game upload, as bars against a phone's pool.

/**
 * @param {string} label
 * @param {Cost} cost
 * @param {number} scale The bytes of a full bar.
 */
function costBar(label, cost, scale) {
  const parts = Object.entries({ textures: cost.texture_bytes, meshes: cost.mesh_bytes });
  const pieces = parts
    .filter(([, bytes]) => bytes > 0)
    .map(([className, bytes]) => {
      const piece = make("span", { className, title: sizeText(bytes) });
      piece.style.width = `${(100 * bytes) / scale}%`;
      return piece;
    });
  const size = sizeText(cost.upload_bytes);
  const amount = cost.exact === false ? tr("at most {size}", { size }) : size;
  return make("li", {}, make("span", {}, label), group("bar", ...pieces), make("b", {}, amount));
}

/**
 * @param {number} bytes
 * @param {number} pool
 */
function poolText(bytes, pool) {
  const share = (100 * bytes) / pool;
  const values = { share: share < 1 ? "< 1" : Math.round(share), size: sizeText(bytes) };
  return tr(
    "With its heaviest options, the game uploads {size} to graphics memory. That is {share}% of the pool that a phone shares between all mods and the scenery. When the pool runs out, the scenery blurs.",
    values,
  );
}

/** @param {Cost} cost */
function largestItems({ largest }) {
  const entries = largest.map(({ name, upload_bytes, advice, saves_bytes }) => {
    const values = {
      advice: sentence(inPageWords(advice ?? "")),
      size: sizeText(saves_bytes ?? 0),
    };
    const saving = advice && saves_bytes ? [aside(tr("{advice}, to save {size}", values))] : [];
    return group("", make("b", {}, name), ` · ${sizeText(upload_bytes)}`, ...saving);
  });
  return entries.length > 0 && foldedList(tr("What takes the most"), entries);
}

/** @param {CommandReport} report */
function costCard({ platforms, pool_bytes: pool }) {
  if (!platforms || !pool) return [];
  const [windows, phone] = PLATFORMS.map((name) => platforms[name]?.worst && platforms[name]);
  /** @type {[string, Cost | undefined][]} */
  const all = [
    [tr("Phone, default options"), phone],
    [tr("Phone, heaviest options"), phone?.worst],
    [tr("Windows, heaviest options"), windows?.worst],
  ];
  const rows = all.flatMap(([label, cost]) => (cost ? [{ label, cost }] : []));
  if (!rows.length) return [];
  const scale = Math.max(pool, ...rows.map(({ cost }) => cost.upload_bytes));
  const legend = group(
    "legend",
    make("span", { className: "textures" }, tr("Textures")),
    make("span", { className: "meshes" }, tr("Meshes")),
    make("span", { className: "pool" }, tr("A phone's pool: {size}", { size: sizeText(pool) })),
  );
  const chart = make(
    "ul",
    { className: "chart" },
    ...rows.map(({ label, cost }) => costBar(label, cost, scale)),
  );
  chart.style.setProperty("--pool", `${(100 * pool) / scale}%`);
  return [
    make("h2", {}, tr("How heavy is it?")),
    phone && make("p", {}, poolText(phone.worst.upload_bytes, pool)),
    chart,
    legend,
    largestItems((phone ?? windows).worst),
  ];
}
