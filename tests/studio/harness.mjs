// Opens modref-studio.html from disk in Chromium, and uses it as a person does.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const command = process.env.MODREF ?? join(root, "build/modref");
const { chromium } = createRequire(join(root, "build/studio-tests/"))("playwright-core");

export function launch() {
  const found = execFileSync("sh", ["-c", "command -v chromium || command -v google-chrome"]);
  return chromium.launch({
    executablePath: `${found}`.trim(),
    args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

/** A page of the studio, and a folder for the files that are dropped on it. */
export class Studio {
  /** `prepare` runs in the page before its own script. */
  static async open(browser, { prepare, ...settings } = {}) {
    const studio = new Studio();
    const address = pathToFileURL(join(root, "build/packages/modref-studio.html")).href;
    const viewport = { width: 1366, height: 768 };
    const context = await browser.newContext({ locale: "en-US", viewport, ...settings });
    studio.folder = mkdtempSync(join(tmpdir(), "modref-studio-"));
    studio.mishaps = [];
    studio.page = await context.newPage();
    studio.page.setDefaultTimeout(120_000);
    context.on("request", (request) => {
      const url = request.url();
      if (url !== address && !/^(blob|data):/.test(url)) studio.mishaps.push(`request: ${url}`);
    });
    // A request that the page's policy forbids shows as an error on the console.
    context.on("console", (line) => line.type() === "error" && studio.mishaps.push(line.text()));
    context.on("weberror", (event) => studio.mishaps.push(event.error().stack));
    if (prepare) await studio.page.addInitScript(prepare);
    await studio.page.goto(address);
    return studio;
  }

  async close() {
    await this.page.context().close();
    rmSync(this.folder, { recursive: true });
    assert.deepEqual(this.mishaps, []);
  }

  path(name) {
    return resolve(this.folder, name);
  }

  /** Copies a file or a folder of the project, and gives its new name. */
  copy(from, name) {
    cpSync(resolve(root, from), this.path(name), { recursive: true });
    return name;
  }

  put(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
    return name;
  }

  /** What the native command prints. */
  modref(...words) {
    const env = { LANG: "C.UTF-8" };
    return `${spawnSync(command, words, { cwd: this.folder, env }).stdout}`;
  }

  /** Does something that adds or removes files, and waits until all work on them has ended. */
  async settle(action) {
    await this.page.evaluate(() => (document.body.ariaBusy = null));
    await action();
    await this.page.waitForSelector("body[aria-busy=false]");
  }

  async startDrop(...names) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: names.map((name) => this.path(name)), dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 200, y: 30, data });
  }

  drop(...names) {
    return this.settle(() => this.startDrop(...names));
  }

  button(name) {
    return this.page.getByRole("button", { name }).first();
  }

  press(name) {
    return this.settle(() => this.button(name).click());
  }

  /** Presses a button that opens a file dialog. */
  async choose(button, ...names) {
    const dialog = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await this.settle(async () => (await dialog).setFiles(names.map((name) => this.path(name))));
  }

  /** Presses a button that saves a file, and gives its name in the folder. */
  async save(button) {
    const started = this.page.waitForEvent("download");
    await this.button(button).click();
    const download = await started;
    await download.saveAs(this.path(`saved/${download.suggestedFilename()}`));
    return `saved/${download.suggestedFilename()}`;
  }

  read(name) {
    return readFileSync(this.path(name));
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  headline() {
    return this.text("#verdict h1");
  }
}
