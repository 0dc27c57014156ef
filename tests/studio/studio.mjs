// The studio as its users meet it. Reports are held to those of the native command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, readFileSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Studio, launch, root } from "./harness.mjs";

const FIGURE = "corpora/examples/figure";
const OUTFIT = "corpora/cases/motion/package/sound/package.bem";
const RIG = "corpora/cases/motion/package/sound/rig.glb";
const CATALOG = "tools/studio/examples/catalog.json";
const HUMANOID = "corpora/cases/motion/fixture/torn-elbow";
const MARKUP = "<img src=x onerror=console.error(1)>";

const browser = await launch();
after(() => browser.close());

function scenario(name, body, settings) {
  test(name, async () => {
    const studio = await Studio.open(browser, settings);
    try {
      await body(studio, studio.page);
    } finally {
      await studio.close();
    }
  });
}

/** The saved report must be what the command prints, but for the clock. */
async function expectReports(studio, ...commands) {
  const timeless = (text) => text.replace(/"generated":"[^"]*","elapsed_s":[\d.]+/, "");
  const expected = commands.map((words) => studio.modref(...words, "--json").trim()).join(",\n");
  assert.match(expected, /"report_version"/);
  const saved = await studio.save("Save as JSON");
  assert.match(saved, /-report\.json$/);
  assert.equal(JSON.parse(studio.read(saved)).length, commands.length);
  assert.equal(timeless(`${studio.read(saved)}`), timeless(`[\n${expected}\n]\n`));
}

/** figure.bem with a piece of its manifest replaced by another of the same length. */
function editedFigure(before, after) {
  const bytes = readFileSync(join(root, `${FIGURE}.bem`));
  assert.equal(before.length, after.length);
  Buffer.from(after).copy(bytes, bytes.indexOf(before));
  return bytes;
}

function packedFigure(studio, name, edit) {
  studio.copy(FIGURE, "project");
  studio.put("project/project.json", edit(`${studio.read("project/project.json")}`));
  studio.modref("pack", "project", "-o", name);
  return name;
}

/** `gap`: the size of a first file of zeros, which takes no room on the disk. */
function writeCatalog(studio, stem, files, gap = 0) {
  const contents = Object.values(files).map((content) => Buffer.from(content));
  const md5 = (bytes) => createHash("md5").update(bytes).digest("hex");
  const lines = Object.keys(files).map(
    (path, i) => `${path} ${contents[i].length} 0 ${md5(contents[i])}\n`,
  );
  if (gap) lines.unshift(`gap.bin ${gap} 0 ${"1".repeat(32)}\n`);
  studio.put(`${stem}.cat`, lines.join(""));
  const data = studio.path(studio.put(`${stem}.dat`, ""));
  truncateSync(data, gap);
  appendFileSync(data, Buffer.concat(contents));
}

/** A game whose only catalog holds the baseline and the motions of the humanoid, past 4 GiB. */
function writeGame(studio, folder) {
  const humanoid = (path) => readFileSync(join(root, HUMANOID, path));
  const stock = "assets/characters/argon";
  const files = {
    [`${stock}/bodies/char_arg_f_jacket_leggings_civ_01.xac`]: humanoid("baseline/figure_body.xac"),
    [`${stock}/heads/char_arg_f_dyn_blend_head.xac`]: humanoid("baseline/figure_head.xac"),
    "assets/walk.xsm": humanoid("motions/walk.xsm"),
    "libraries/charactergroups.xml": "<characters/>",
    "libraries/character_macros.xml": "<macros/>",
    "libraries/character_components.xml": `<components>
      <component name="character_argon_female_01"><properties><animations>
      <animation name="walk" ref="assets/walk"/>
      </animations></properties></component></components>`,
  };
  writeCatalog(studio, `${folder}/01`, files, 5 * 2 ** 30);
  return folder;
}

test("the file is under 6 MB", () => {
  assert.ok(statSync(join(root, "build/packages/modref-studio.html")).size < 6e6);
});

scenario("a sound package, alone and then with its catalog and rig", async (studio, page) => {
  await studio.drop(studio.copy(OUTFIT, "外套 1.bem"));
  assert.equal(await studio.headline(), "Not fully checked yet");
  assert.match(await studio.text(".gaps"), /Whether the game loads it[^]*How it moves/);
  assert.match(await studio.text(".gaps"), /CustomModel\/catalog[^]*Export it from the game's/);

  const other = readFileSync(join(root, CATALOG), "utf8").replaceAll("figure", "other");
  await studio.choose("Add a catalog", studio.put("catalog.json", other));
  const rows = await page.locator(".gaps li", { hasText: "loads" }).allInnerTexts();
  assert.equal(rows.length, 1);
  assert.match(rows[0], /another character's\. Add the one for figure\.\s+Add a catalog/);

  await studio.choose("Add a catalog", studio.copy(CATALOG, "catalog.json"));
  await studio.drop(studio.copy(RIG, "rig.glb"));
  assert.doesNotMatch(await studio.text(".gaps"), /Whether the game loads it|How it moves/);
  assert.equal(await studio.text(".banner.ok h1"), "No faults found");
  assert.match(await studio.text("#loading"), /Windows\s+Will load/);
  assert.doesNotMatch(await page.locator("#desk").textContent(), /profile|modref [a-z]|--[a-z]/);
  await studio.press("Update the package");
  assert.match(await studio.text("#retarget .outcome"), /^There is nothing to update[^\n]*$/);
  const load = ["load", "外套 1.bem", "--profile", "catalog.json", "--platform"];
  await expectReports(
    studio,
    ["validate", "外套 1.bem"],
    ["budget", "外套 1.bem"],
    [...load, "windows-x64"],
    [...load, "android-arm64"],
    ["check", "外套 1.bem", "--rig", "rig.glb"],
  );
  const cards = await page.locator("section:visible").evaluateAll((all) => all.map(({ id }) => id));
  assert.deepEqual(cards, ["verdict", "loading", "cost", "figure", "saving"]);
  await page.frameLocator("#figure iframe").locator("canvas").first().waitFor();
});

scenario("a broken package shows its place, and a mended one replaces it", async (studio) => {
  await studio.drop(studio.put("coat.bem", editedFigure('"mips":1', '"mips":0')));
  assert.equal(await studio.headline(), "The game will refuse this mod");
  await expectReports(studio, ["validate", "coat.bem"]);
  await studio.button("Show the place").click();
  await studio.page.waitForSelector(".excerpt");
  const marked = await studio.page.locator(".excerpt mark").allTextContents();
  assert.equal(JSON.parse(marked.join("").replace(/,$/, "")).mips, 0);
  const [{ advice }] = JSON.parse(studio.modref("validate", "coat.bem", "--json")).findings;
  const text = `${studio.read(await studio.save("Save as text"))}`;
  assert.ok(text.includes(advice.slice(1)));
  assert.match(text, /\n\nWhat to fix\n\nError\n[^]*\nFix: \w[^]*\n\nmodref \d+\.\d+/);

  await studio.drop(studio.copy(OUTFIT, "coat.bem"));
  assert.equal(await studio.headline(), "Not fully checked yet");
  assert.match(await studio.text("#files"), /Your files: 1/);
});

scenario("an X4 mod as a ZIP, with the game's folder", async (studio, page) => {
  studio.copy(`${HUMANOID}/mod`, "figure");
  execFileSync("zip", ["-qr", "release.zip", "figure"], { cwd: studio.folder });
  await studio.drop("release.zip");
  assert.match(await studio.text(".gaps"), /Its links into the game/);

  await studio.drop(writeGame(studio, "X4 Foundations"));
  assert.equal(await studio.headline(), "This mod has errors to fix");
  assert.match(await studio.text("#findings"), /motion\.weights\.wrong-bone/);
  const flags = ["release.zip", "--game-dir", "X4 Foundations"];
  await expectReports(studio, ["validate", ...flags], ["check", ...flags]);

  await page.getByText("Notes").click();
  const note = page.locator(".cause", { hasText: "x4.texture.mips" });
  assert.equal(await note.locator(".fix b").textContent(), "Tip");
  await note.getByRole("button").click();
  assert.match(await studio.text(".excerpt mark"), /figure_surface/);

  const frame = await (await page.waitForSelector("#figure iframe")).contentFrame();
  await frame.waitForSelector("canvas");
  await frame.evaluate(() =>
    addEventListener("message", ({ data }) => (window.jumped ??= data.jump)),
  );
  await studio.button("Show on the figure").click();
  await frame.waitForFunction(() => window.jumped?.rule === "motion.weights.wrong-bone");
});

scenario("a log, as Windows saves it and under any name", async (studio) => {
  const log = readFileSync(join(root, "corpora/fuzz/log/windows.log"), "utf8");
  await studio.drop(studio.put("新建 文本文档.txt", `\ufeff${log.replaceAll("\n", "\r\n")}`));
  assert.equal(await studio.headline(), "Something did not load");
  await expectReports(studio, ["explain", "新建 文本文档.txt"]);
  await studio.page.locator(".cause", { hasText: "index-count" }).getByRole("button").click();
  assert.match(await studio.text(".excerpt mark"), /reason=index-count/);
  assert.doesNotMatch(await studio.text("#findings"), /“Update|modref retarget/);
  await studio.choose("Add the package and the catalog", studio.copy(OUTFIT, "coat.bem"));
  assert.ok(await studio.page.locator("#retarget").isVisible());
});

scenario("a runtime.ini, with its packages and several catalogs", async (studio) => {
  const settings = "[Mod.a]\r\nenabled=true\r\npackage=D:\\mods\\coat.bem\r\n";
  await studio.drop(studio.put("runtime.ini", settings));
  assert.equal(await studio.headline(), "This is a player's list of mods");
  const other = readFileSync(join(root, CATALOG), "utf8").replaceAll("figure", "other");
  studio.put("other.json", other);
  await studio.drop(studio.copy(OUTFIT, "coat.bem"), studio.copy(CATALOG, "a.json"), "other.json");
  await studio.press("runtime.ini");
  assert.match(await studio.text("#loading"), /Windows\s+Will load/);
});

scenario(
  "every file of a folder, and every package of a bundle, is accounted for",
  async (studio, page) => {
    studio.copy(OUTFIT, "a.bem");
    studio.put("b.bem", editedFigure('"mips":1', '"mips":0'));
    studio.put("mods/readme.txt", "Hello");
    execFileSync("zip", ["-q", "mods/both.zip", "a.bem", "b.bem"], { cwd: studio.folder });
    studio.put("mods/deep/more.7z", "7z\xbc\xaf\x27\x1c");
    studio.copy(FIGURE, "mods/unpacked");
    await studio.choose("Choose a folder", "mods");
    const rows = await page
      .locator(".pick")
      .evaluateAll((all) =>
        all.map((row) => `${row.querySelector("b").textContent} ${row.firstChild.classList[1]}`),
      );
    assert.deepEqual(rows.sort(), [
      "a.bem partial",
      "b.bem fail",
      "both.zip fail",
      "more.7z unjudged",
      "project.json partial",
    ]);
    assert.match(await page.locator("#files").textContent(), /mods\/readme\.txt/);
    assert.match(
      await studio.text(".banner.fail"),
      /\nOther files without a verdict: 1\s+Other files not fully checked: 2/,
    );

    execFileSync("zip", ["-q", "sound.zip", "a.bem", "mods/both.zip"], { cwd: studio.folder });
    await studio.drop("sound.zip");
    assert.equal(await page.locator(".pick .mark.ok").count(), 0);
    await studio.press(/^sound\.zip/);
    assert.match(await studio.text(".gaps"), /The archives in it\s+mods\/both\.zip/);

    await studio.drop("a.bem", "b.bem");
    assert.match(await studio.text(".banner.fail"), /^b\.bem/);
  },
);

scenario("a package is updated after a question about a renamed mesh", async (studio, page) => {
  const catalog = readFileSync(join(root, CATALOG), "utf8");
  studio.put("new.json", catalog.replace('"mesh_name": "figure"', '"mesh_name": "figure_2"'));
  await studio.drop(studio.copy(OUTFIT, "coat.bem"), "new.json");
  await studio.press("Update the package");
  assert.equal(await page.getByLabel("What is figure called now?").inputValue(), "figure_2");
  await studio.press("Update with these names");
  assert.match(await studio.text("#retarget .outcome"), /^The package is updated\./);
  studio.modref(
    "retarget",
    "coat.bem",
    "--profile",
    "new.json",
    "--map",
    "figure=figure_2",
    "-o",
    "new.bem",
  );
  assert.deepEqual(studio.read(await studio.save("Save coat-updated.bem")), studio.read("new.bem"));
  await studio.press("Check it here");
  assert.match(await studio.text("#verdict"), /coat-updated\.bem[^]*No fault has shown/);
});

scenario("a heavy package is shrunk after a question about a normal map", async (studio, page) => {
  const coat = packedFigure(studio, "coat.bem", (text) => {
    const project = JSON.parse(text);
    for (const texture of project.manifest.textures) {
      Object.assign(texture, {
        width: 1024,
        height: 1024,
        srgb: false,
        original_name: "T_a (b)_N",
      });
      studio.put(
        `project/${project.payload_files[texture.payload]}`,
        Buffer.alloc(4 << 20, 128 + texture.payload),
      );
    }
    return JSON.stringify(project);
  });
  await studio.drop(coat);
  await page.getByLabel("At most").fill("3");
  await studio.press("Shrink");
  await page.setViewportSize({ width: 390, height: 844 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await page.getByLabel("What is T_a (b)_N?").selectOption("plain");
  await studio.press("Shrink with these answers");
  const flags = ["--platform", "windows-x64", "--fit", "3M", "--normal", "T_a (b)_N=plain"];
  studio.modref("convert", coat, ...flags, "-o", "small.bem");
  assert.deepEqual(studio.read(await studio.save("Save coat-small.bem")), studio.read("small.bem"));
});

scenario("a package is compared with its namesake, and exported", async (studio) => {
  studio.copy(`${FIGURE}.bem`, "coat.bem");
  packedFigure(studio, "old.bem", (text) => text.replaceAll('"open"', '"up"'));
  await studio.drop("coat.bem");
  await studio.choose(
    "Add an earlier version",
    studio.copy(studio.path("old.bem"), "old/coat.bem"),
  );
  assert.match(await studio.text("#changes"), /will lose[^]*lids:up\) is now lids:open/);
  assert.match(await studio.text(".banner.warn h1"), /will lose what they have saved/);
  await studio.press("Make a GLB");
  studio.modref("export", "coat.bem", "-o", "coat.glb");
  assert.deepEqual(studio.read(await studio.save("Save coat.glb")), studio.read("coat.glb"));

  await studio.drop(studio.put("broken.bem", editedFigure('"mips":1', '"mips":0')));
  assert.match(await studio.text(".gaps"), /versions are compared once the errors are fixed/);

  await studio.drop(studio.copy(OUTFIT, "unrelated.bem"));
  assert.equal(await studio.headline(), "Not fully checked yet");
});

scenario("neither an export nor an example judges the user's mod", async (studio) => {
  await studio.press("A torn arm");
  studio.copy(OUTFIT.replace("sound", "torn-elbow"), "torn.bem");
  await studio.drop("torn.bem");
  assert.match(await studio.text("#files"), /Your files: 1/);

  await studio.drop(studio.copy(RIG, "rig.glb"));
  studio.modref("export", "torn.bem", "--rig", "rig.glb", "-o", "torn.glb");
  assert.match(await studio.text("#findings"), /motion\.weights\.wrong-bone/);
  const resaved = studio.read("torn.glb");
  resaved.set(Buffer.from("editor"), resaved.indexOf("modref"));
  for (const name of ["torn.glb", studio.put("resaved.glb", resaved)]) {
    await studio.drop(name);
    assert.equal(await studio.text(".banner.partial h1"), "Not fully checked yet");
    assert.ok((await studio.text(".gaps")).includes(`${name} holds the same mesh as your mod`));
  }
});

scenario("a torn X4 mod does not pass for want of the stock figure", async (studio, page) => {
  await studio.drop(studio.copy(`${HUMANOID}/mod`, "mod"));
  assert.equal(await studio.text(".banner.partial h1"), "Not fully checked yet");
  // An earlier version may be as torn.
  await studio.choose("Add an earlier folder", studio.copy(`${HUMANOID}/mod`, "old"));
  assert.match(await studio.text(".gaps"), /Whether it matches the stock figure/);
  studio.copy(HUMANOID, "all");
  const stock = ["body", "head"].map((part) => `all/baseline/figure_${part}.xac`);
  await studio.choose("Add the stock figure", stock[1]);
  assert.match(await studio.text(".gaps"), /Nothing in the stock figure stands for figure_body/);
  await studio.choose("Add the stock figure", ...stock);
  assert.match(await studio.text("#findings"), /motion\.weights\.wrong-bone/);
  await studio.choose("Add motions", "all/motions/walk.xsm");
  assert.doesNotMatch(await studio.text(".gaps"), /stock figure|How it moves/);

  await studio.press("Start over");
  await studio.drop("all");
  assert.equal(await page.locator(".pick").count(), 1);
  assert.match(await studio.text("#findings"), /motion\.weights\.wrong-bone/);
});

scenario("a project is packed, judged as its package, and saved", async (studio) => {
  studio.modref("unpack", join(root, OUTFIT.replace("sound", "torn-elbow")), "-o", "coat");
  await studio.drop("coat");
  await studio.choose("Add a rig", studio.copy(RIG, "rig.glb"));
  assert.match(await studio.text("#findings"), /motion\.weights\.wrong-bone/);
  await studio.drop(studio.copy(CATALOG.replace("catalog", "updated-catalog"), "new.json"));
  await studio.button("Show the place").click();
  assert.match(await studio.text(".excerpt mark"), /original_index_count/);
  studio.modref("pack", "coat", "-o", "coat.bem");
  assert.deepEqual(studio.read(await studio.save("Save coat.bem")), studio.read("coat.bem"));

  studio.put(
    "coat/project.json",
    `${studio.read("coat/project.json")}`.replace(/"mips":\s*1/, '"mips":0'),
  );
  await studio.drop("coat");
  await studio.button("Show the place").click();
  await studio.page.locator(".excerpt mark", { hasText: '"mips": 0' }).waitFor();
});

scenario("a file is not listed as what it is not", async (studio, page) => {
  studio.put("art/photo.png", "\x89PNG");
  execFileSync("zip", ["-qr", "art.zip", "art"], { cwd: studio.folder });
  await studio.drop("art.zip");
  assert.match(await studio.text("#verdict"), /Archive[^]*There is no mod in this ZIP/);
  await studio.press("Start over");
  const refuses = async (button, name) => {
    await studio.choose(button, name);
    assert.match(await studio.text("#notice"), /was left out.* This needs/, button);
    assert.equal(await page.locator("#files .label").count(), 1, button);
    await studio.button("Close").click();
  };
  await studio.drop(studio.copy(OUTFIT, "coat.bem"));
  for (const button of ["Add a catalog", "Add a rig", "Add an earlier version"])
    await refuses(button, "art/photo.png");
  await refuses("Add a catalog", "art.zip");
  await studio.press("Start over");
  await studio.drop(studio.copy(`${HUMANOID}/mod`, "mod"));
  await refuses("Add the X4 folder", "art");
  await refuses("Add the X4 folder", studio.copy(`${HUMANOID}/mod`, "another"));
  await refuses("Add the stock figure", "art/photo.png");

  studio.put("mod/md/script.xml", "<mdscript>");
  rmSync(studio.path("mod/content.xml"));
  await studio.drop("mod");
  assert.equal(await studio.text(".banner.fail h1"), "The game will not load this mod");
  assert.match(await studio.text(".gaps"), /Not read: md\/script\.xml/);
});

scenario("no advice sends the user to the command line", async (studio, page) => {
  const entry = /^#: ref\/(?:core\/rules|runtime)\/.*\nmsgid (".*")\nmsgstr (".*")$/gm;
  const catalogue = readFileSync(join(root, "tools/language/zh.po"), "utf8");
  const pairs = [...catalogue.matchAll(entry)]
    .map(([, ...texts]) => texts.map((text) => JSON.parse(text)))
    .filter(([english]) => /^[a-z0-9][^%]*$/.test(english));
  const command = /modref (?!reads)[a-z]|--[a-z]/;
  assert.ok(pairs.filter(([english]) => command.test(english)).length > 40);
  for (const language of ["en", "zh"]) {
    const texts = await page.evaluate(
      ([pairs, language]) => {
        learnReported(pairs);
        useLanguage(language);
        return pairs.map(([english]) => inPageWords(english));
      },
      [pairs, language],
    );
    assert.deepEqual(
      texts.filter((text) => command.test(text) || /the profile|游戏资料/.test(text)),
      [],
    );
  }
});

scenario(
  "on a phone in Chinese, nothing is cut off, covered or left in English",
  async (studio, page) => {
    await studio.press("撕裂的手臂");
    assert.equal(await page.evaluate(() => document.activeElement.id), "verdict");
    await studio.press("在模型上查看");
    const frame = await (await page.waitForSelector("#figure iframe")).contentFrame();
    const legend = await (await frame.waitForSelector(".legend")).boundingBox();
    const tools = await frame.locator("#tools").boundingBox();
    assert.ok(tools.y + tools.height <= legend.y);
    await frame.waitForFunction(() => {
      const panel = document.getElementById("figure-panel");
      return panel.getBoundingClientRect().top + panel.scrollHeight <= innerHeight + 1;
    });
    const shown = [
      ...(await page.locator("#desk :is(p, h1, h2, h3, button, summary, li)").allInnerTexts()),
      await frame.locator("body").innerText(),
    ];
    const names =
      /[\w-]+[._][\w.-]+|figure|walk|sit|Better Endfield|Windows|Android|[A-Z]{2,}|[KM]iB|Blender|glb/g;
    assert.deepEqual(
      shown
        .join(" ")
        .replace(names, "")
        .match(/[a-z]{3,}/gi),
      null,
    );
  },
  { locale: "zh-CN", viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true },
);

scenario("a piece of a mod asks for the rest, and gives way to it", async (studio, page) => {
  studio.copy(`${HUMANOID}/mod`, "mod");
  studio.copy(FIGURE, "project");
  writeCatalog(studio, "EXT_01", { "a.bin": "a" });
  writeCatalog(studio, "ext_02", { "a.bin": "a" });
  const task = { schema: 1, kind: "bem-export-task", mode: "pack", output: "a.bem" };
  const text = JSON.stringify({ ...task, source: "source.json", package: { id: "a" } });
  for (const [name, headline] of [
    ["mod/content.xml", "Add the mod's folder"],
    ["mod/libraries/character_macros.xml", "Add the mod's folder"],
    ["project/project.json", "Add the mod's folder"],
    [studio.put("a.bemproj.json", text), "Add the mod's folder"],
    ["EXT_01.cat", "Add the .dat too"],
    ["ext_02.dat", "Add the .cat too"],
  ]) {
    await studio.drop(name);
    assert.equal(await studio.text(".banner.unjudged h1"), headline, name);
    assert.ok(await page.locator("#findings").isHidden(), name);
  }
  await studio.drop("mod", "project", "EXT_01.dat", "ext_02.cat");
  const asking = page.locator(".pick", { hasText: "Add the" }).locator("b");
  assert.deepEqual(await asking.allTextContents(), ["a.bemproj.json"]);
});

scenario(
  "each example shows what its button promises",
  async (studio, page) => {
    const buttons = page.locator(".examples button");
    assert.equal(await buttons.count(), 5);
    for (let i = 0; i < 5; i++) {
      const promised = await buttons.nth(i).locator(".mark").getAttribute("class");
      await studio.settle(() => buttons.nth(i).click());
      assert.equal(await page.locator("#verdict .mark").getAttribute("class"), promised);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
      await studio.press("Start over");
    }
  },
  { viewport: { width: 390, height: 844 } },
);

scenario("bad input is named, and the page goes on", async (studio) => {
  const cut = readFileSync(join(root, OUTFIT)).subarray(0, 5000);
  for (const [name, content, headline] of [
    ["photo.png", "\x89PNG", /not a file that modref knows/],
    ["mod.rar", "Rar!\x1a\x07", /has to be unpacked/],
    ["body.fbx", "Kaydara FBX Binary  \0", /FBX model/],
    ["empty.bem", "", /will refuse/],
    ["-cut.bem", cut, /will refuse/],
    ["other.log", "nothing of the game\n", /could not be checked/],
  ]) {
    await studio.drop(studio.put(name, content));
    assert.match(await studio.headline(), headline, name);
  }
  await studio.drop(studio.copy(OUTFIT, "coat.bem"));
  await studio.choose("Add a catalog", studio.put("cut.json", '{"schema":'));
  assert.equal(await studio.headline(), "Only a part could be checked");
  assert.match(await studio.text(".gaps"), /cut\.json/i);
  assert.match(await studio.text("#verdict"), /may still be broken/);
  assert.ok(await studio.page.locator("#cost").isVisible());

  appendFileSync(studio.path("coat.bem"), "more");
  await studio.press("Remove cut.json");
  assert.match(await studio.text("#verdict"), /coat\.bem was changed or moved/);
});

scenario("text from a file stays text", async (studio, page) => {
  const name = packedFigure(studio, `${MARKUP}.bem`, (text) =>
    text.replaceAll('"T_panel_D"', `"</script>${MARKUP}"`).replace('"Tint"', `"${MARKUP}"`),
  );
  await studio.drop(name);
  assert.ok((await studio.text("#verdict")).includes(name));
  assert.ok((await page.locator("#cost").textContent()).includes(`</script>${MARKUP}`));
  await page.frameLocator("#figure iframe").locator("canvas").first().waitFor();
  for (const frame of page.frames()) assert.equal(await frame.locator("img[onerror]").count(), 0);
});

scenario(
  "past the device's memory there is a message",
  async (studio) => {
    await studio.drop(
      studio.put(
        "huge.xac",
        Buffer.concat([
          readFileSync(join(root, HUMANOID, "baseline/figure_body.xac")),
          Buffer.alloc(20 << 20),
        ]),
      ),
    );
    assert.match(await studio.text("#verdict"), /could not be checked\s+This needs more memory/);
    await studio.drop(studio.copy(OUTFIT, "small.bem"));
    assert.equal(await studio.headline(), "Not fully checked yet");
  },
  { prepare: () => Object.defineProperty(navigator, "deviceMemory", { value: 1 / 16 }) },
);

scenario(
  "every byte of a large file arrives, whether it is streamed or not",
  async (studio, page) => {
    const noise = (size) =>
      createHash("shake128", { outputLength: size }).update(`${size}`).digest();
    const files = { "a.bin": noise(9_000_001), "b.bin": noise(3), "c.bin": noise(5 << 20) };
    writeCatalog(studio, "mod/ext_01", files);
    studio.put("mod/content.xml", '<content id="mod"/>');
    assert.doesNotMatch(studio.modref("validate", "mod", "--json"), /x4\.catalog/);
    for (const canSuspend of [true, false]) {
      await studio.drop(studio.put("stray.png", "PNG"));
      const worker = page.workers().at(-1);
      assert.ok(await worker.evaluate(() => !!WebAssembly.Suspending));
      if (!canSuspend)
        await worker.evaluate(() => (WebAssembly.Suspending = WebAssembly.promising = undefined));
      await worker.evaluate(() => {
        self.readAtOnce = 0;
        FileReaderSync.prototype.readAsArrayBuffer = new Proxy(
          FileReaderSync.prototype.readAsArrayBuffer,
          {
            apply: (read, reader, [slice]) => (
              (self.readAtOnce += slice.size),
              read.call(reader, slice)
            ),
          },
        );
      });
      await studio.drop("mod");
      assert.equal(await worker.evaluate(() => self.readAtOnce > 14e6), !canSuspend);
      await expectReports(studio, ["validate", "mod"], ["check", "mod"]);
    }
  },
);

scenario(
  "damage is found in whichever worker's share of a large package it lies",
  async (studio, page) => {
    const coat = packedFigure(studio, "coat.bem", (text) => {
      const project = JSON.parse(text);
      for (const texture of project.manifest.textures) {
        Object.assign(texture, { width: 256, height: 256 });
        const noise = createHash("shake128", { outputLength: 1 << 18 }).update(
          `${texture.payload}`,
        );
        const texels = noise.digest().map((byte) => byte & 15);
        studio.put(`project/${project.payload_files[texture.payload]}`, texels);
      }
      return JSON.stringify(project);
    });
    await page.evaluate(() => (SHARING.bytes = 1000));
    let started = 0;
    page.on("worker", () => started++);
    await studio.drop(coat);
    assert.equal(started, 3);
    await expectReports(studio, ["validate", coat], ["budget", coat], ["check", coat]);

    const sound = studio.read(coat);
    // Each of the two textures is nearly half of the file.
    const magic = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
    const [first, second] = [0.25, 0.75].map((at) => sound.lastIndexOf(magic, at * sound.length));
    assert.ok(first < 0.1 * sound.length && second > 0.4 * sound.length);
    for (const at of [first, second]) {
      await studio.drop(studio.put(`${at}.bem`, Buffer.from(sound).fill(255, at + 4, at + 16)));
      assert.match(await studio.headline(), /The game will refuse this mod/);
      await expectReports(studio, ["validate", `${at}.bem`]);
    }
  },
  { prepare: () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 }) },
);

scenario("a long job can be cancelled and taken up again", async (studio, page) => {
  writeCatalog(studio, "mod/ext_01", {}, 2 ** 33);
  await studio.startDrop("mod");
  for (let round = 0; round < 2; round++) {
    await page.locator("#progress", { hasText: "Reading mod" }).waitFor();
    await studio.press("Cancel");
    assert.equal(await studio.headline(), "Stopped");
    await studio.button("Continue").click();
  }
  await studio.press("Remove mod");
  await studio.drop(studio.copy(OUTFIT, "small.bem"));
  assert.equal(await studio.headline(), "Not fully checked yet");
});

scenario(
  "a Chinese browser gets Chinese, but for JSON, and a button gives English",
  async (studio, page) => {
    assert.equal(await studio.text("#welcome h1"), "你的模组能用吗？");
    await studio.drop(studio.put("cut.bem", readFileSync(join(root, OUTFIT)).subarray(0, 20)));
    assert.equal(await studio.headline(), "游戏会拒绝此模组");
    assert.match(await studio.text("#findings"), /文件只有 20 字节.*请重新下载或导出/s);
    const json = `${studio.read(await studio.save("存为 JSON"))}`;
    assert.equal(json, `[\n${studio.modref("validate", "cut.bem", "--json")}]\n`);

    await studio.drop(...[OUTFIT, RIG].map((from, i) => studio.copy(from, ["a.bem", "a.glb"][i])));
    const tabs = page.frameLocator("#figure iframe").getByRole("tab");
    await tabs.filter({ hasText: "动作" }).waitFor();
    await studio.button("English").click();
    await tabs.filter({ hasText: "Motions" }).waitFor();
    assert.doesNotMatch(await studio.text("#desk"), /\p{Script=Han}/u);
  },
  { locale: "zh-CN" },
);
