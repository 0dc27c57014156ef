// node assemble.mjs ENGINE.js LICENCES CHINESE.json VERSION OUT.html: joins the studio into one file.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const [engine, licences, chinese, version, output] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));

const SHARED_SCRIPTS = ["dom.js", "language.js", "findings.js"];

/** @type {Record<string, {name: string, from: string, role?: string}[]>} */
const EXAMPLES = JSON.parse(text("tools/studio/examples/examples.json"));

/** @param {string} path */
function text(path) {
  return readFileSync(join(root, path), "utf8");
}

/** @param {string} folder */
function scriptsOf(folder) {
  const names = readdirSync(join(root, folder)).filter((name) => name.endsWith(".js"));
  return names.sort().map((name) => text(join(folder, name)));
}

/**
 * @param {string} name
 * @param {string} path A file, or a folder.
 * @returns {[string, string][]}
 */
function exampleFiles(name, path) {
  if (!path.endsWith("/")) return [[name, readFileSync(join(root, path), "base64")]];
  return readdirSync(join(root, path), { withFileTypes: true }).flatMap((entry) =>
    exampleFiles(`${name}/${entry.name}`, `${path}${entry.name}${entry.isDirectory() ? "/" : ""}`),
  );
}

/**
 * A package with Chinese names for its options. They take as many bytes as the English ones.
 * @param {string} path
 */
function inChinese(path) {
  const bytes = readFileSync(join(root, path));
  const renamed = Object.entries(JSON.parse(text("tools/studio/examples/chinese.json"))).reduce(
    (content, [english, name]) =>
      content.replace(`"name":"${english}"`, Buffer.from(`"name":"${name}"`).toString("latin1")),
    bytes.toString("latin1"),
  );
  if (renamed.length !== bytes.length) throw new Error(`chinese.json does not fit ${path}`);
  return btoa(renamed);
}

function examples() {
  const packed = Object.entries(EXAMPLES).map(([id, files]) => [
    id,
    files.map(({ name, from, role }) => ({
      role,
      files: exampleFiles(name, from),
      chinese: from.endsWith(".bem") ? [[name, inChinese(from)]] : undefined,
    })),
  ]);
  return JSON.stringify(Object.fromEntries(packed));
}

function licenceTexts() {
  const names = readdirSync(licences).sort();
  const texts = names.map((name) => `==== ${name}\n\n${readFileSync(join(licences, name))}`);
  return [`==== modref\n\n${text("LICENSE")}`, ...texts].join("\n");
}

/** @param {string | Buffer} content */
function packed(content) {
  return gzipSync(content, { level: 9 }).toString("base64");
}

const worker = [readFileSync(engine, "utf8"), ...scriptsOf("tools/studio/worker")];
const shared = SHARED_SCRIPTS.map((name) => text(`tools/viewer/page/${name}`));

/** @type {Record<string, string>} */
const parts = {
  VERSION: version,
  STYLE: text("tools/viewer/page/theme.css") + text("tools/studio/page/studio.css"),
  SCRIPT: [...shared, ...scriptsOf("tools/studio/page")].join("\n"),
  CHINESE: readFileSync(chinese, "utf8"),
  WORKER: packed(worker.join("\n")),
  PROGRAM: packed(readFileSync(engine.replace(/\.js$/, ".wasm"))),
  EXAMPLES: packed(examples()),
  LICENCES: packed(licenceTexts()),
};
const page = text("tools/studio/page/studio.html");
writeFileSync(
  output,
  page.replace(/@([A-Z]+)@/g, (_, name) => parts[name]),
);
