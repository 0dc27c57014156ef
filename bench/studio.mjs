// node bench/studio.mjs PACKAGE [ROUNDS]: the studio against the native command, on Linux.
// It needs what tests/studio/run has built. docs/studio.md says what the figures mean.
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { Studio, launch } from "../tests/studio/harness.mjs";

const path = resolve(process.argv[2]);
const rounds = Number(process.argv[3] ?? 5);

/** @typedef {{id: number, type: string, cpuTime: number}} BrowserProcess */
/** @typedef {{send(method: string): Promise<{processInfo: BrowserProcess[]}>}} Session */

/** @param {Session} session */
async function processesOf(session) {
  return (await session.send("SystemInfo.getProcessInfo")).processInfo;
}

/** @param {BrowserProcess[]} processes */
const cpuSeconds = (processes) => processes.reduce((sum, { cpuTime }) => sum + cpuTime, 0);

/** @param {BrowserProcess} process */
function peakMegabytes({ id }) {
  const status = readFileSync(`/proc/${id}/status`, "utf8");
  return (Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) * 1024) / 1e6;
}

/** Of the children of this process that have ended. */
function childSeconds() {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ");
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

/**
 * The commands that the studio ran for its verdict, with as many threads as they like.
 * @param {Studio} studio
 * @param {string[]} commands
 */
function timeNative(studio, commands) {
  const [started, before] = [performance.now(), childSeconds()];
  for (const command of commands) studio.modref(command, path, "--json");
  return { wall: (performance.now() - started) / 1000, cpu: childSeconds() - before };
}

/** In the page: the time from the drop to the verdict, and the longest wait of a timer meanwhile. */
function watchVerdict() {
  addEventListener("drop", () => {
    const started = performance.now();
    let [last, longest, validated] = [started, 0, 0];
    const timer = setInterval(() => {
      [longest, last] = [Math.max(longest, performance.now() - last), performance.now()];
      const item = shownItem();
      if (item && work.result(item, "validate")) validated ||= (last - started) / 1000;
      if (!document.querySelector("#verdict .banner:not(.busy)")?.checkVisibility()) return;
      clearInterval(timer);
      Object.assign(window, { timing: { wall: (last - started) / 1000, validated, longest } });
    }, 10);
  });
}

async function measure() {
  const browser = await launch();
  const session = await browser.newBrowserCDPSession();
  // Without a graphics card, the spinner would cost as much processor time as reading the file.
  const studio = await Studio.open(browser, { prepare: watchVerdict, reducedMotion: "reduce" });
  await studio.page.evaluate(() => engine.loaded.then(() => {}));
  // As long as it takes to find a file. The browser is still starting up meanwhile.
  await studio.page.waitForTimeout(5000);
  const idle = await processesOf(session);
  for (const { id } of idle) writeFileSync(`/proc/${id}/clear_refs`, "5");
  const idleMegabytes = idle.map(peakMegabytes).reduce((a, b) => a + b);

  await studio.startDrop(path);
  await studio.page.waitForFunction(() => window.timing, null, { polling: 100, timeout: 0 });
  const used = await processesOf(session);
  const tab = Math.max(...used.filter(({ type }) => type === "renderer").map(peakMegabytes));
  const growth = used.map(peakMegabytes).reduce((a, b) => a + b) - idleMegabytes;
  const timing = await studio.page.evaluate(() => window.timing);
  const commands = await studio.page.evaluate(() =>
    judgingSteps(shownItem()).map(({ name }) => name),
  );
  console.log(`${await studio.headline()} (${commands.join(", ")})`);
  const native = timeNative(studio, commands);
  const validation = timeNative(studio, ["validate"]);
  await studio.close();
  await browser.close();
  return {
    "native, s": native.wall,
    "studio, s": timing.wall,
    ratio: timing.wall / native.wall,
    "ratio of validate": timing.validated / validation.wall,
    "ratio of CPU time": (cpuSeconds(used) - cpuSeconds(idle)) / native.cpu,
    "tab's peak, MB": tab,
    "browser's growth, MB": growth,
    "longest pause, ms": timing.longest,
  };
}

/** @type {Record<string, number>[]} */
const rows = [];
while (rows.length < rounds) {
  const figures = Object.entries(await measure());
  rows.push(Object.fromEntries(figures.map(([name, value]) => [name, +value.toPrecision(3)])));
}
/** @param {string} name */
const median = (name) => rows.map((row) => row[name]).sort((a, b) => a - b)[rounds >> 1];
const medians = Object.fromEntries(Object.keys(rows[0]).map((name) => [name, median(name)]));
console.table({ ...rows, median: medians });
