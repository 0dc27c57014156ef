// The first screen, and the bars above and below every screen.

/** @param {string} className */
function choosingButtons(className) {
  return group(
    "buttons",
    actionButton(tr("Choose files"), () => chooseFiles("files"), className),
    actionButton(tr("Choose a folder"), () => chooseFiles("folder")),
  );
}

function welcomeScreen() {
  const kinds = [
    [tr("A Better Endfield mod"), tr("A .bem file, or the ZIP or folder that holds it")],
    [tr("An X4: Foundations mod"), tr("Its folder or its ZIP, a .cat with its .dat, or a .xac")],
    [tr("A mod did not show up?"), tr("The log BetterEndfieldNext.log, or a player's runtime.ini")],
  ];
  /** @type {[string, Tone, string][]} */
  const examples = [
    ["sound", "ok", tr("A good outfit")],
    ["torn", "fail", tr("A torn arm")],
    ["updated", "fail", tr("After a game update")],
    ["x4", "warn", tr("An X4 mod")],
    ["log", "fail", tr("A game log")],
  ];
  return [
    make("h1", {}, tr("Will your mod work?")),
    aside(tr("Find out what is wrong with it, and how to fix it, without starting the game.")),
    group(
      "card drop-zone",
      group("drop-icon", icon("drop")),
      make("h2", { className: "with-mouse" }, tr("Drop your mod here")),
      make("h2", { className: "with-touch" }, tr("Choose your mod")),
      choosingButtons("primary"),
      aside(tr("Your files stay on this device: nothing is sent anywhere.")),
      make(
        "ul",
        { className: "kinds" },
        ...kinds.map(([title, text]) => make("li", {}, make("b", {}, title), aside(text))),
      ),
    ),
    aside(tr("No mod at hand? Try an example:")),
    group(
      "buttons examples",
      ...examples.map(([id, tone, title]) =>
        make("button", { onclick: () => openExample(id) }, toneMark(tone), title),
      ),
    ),
  ];
}

function topBar() {
  const title = tr("Light or dark");
  return [
    group(
      "brand",
      group("logo", icon("ok")),
      make("b", {}, "modref"),
      make("span", {}, tr("studio")),
    ),
    shelf.items.length > 0 && actionButton(tr("Start over"), startOver, "quiet"),
    languageButton(switchLanguage),
    make(
      "button",
      { className: "quiet", title, ariaLabel: title, onclick: switchTheme },
      icon("theme"),
    ),
  ];
}

function versionText() {
  const version = document.querySelector("meta[name=version]")?.getAttribute("content") ?? "";
  return tr("modref {version}. Its predictions have not been compared with either game.", {
    version,
  });
}

function bottomBar() {
  const saveLicences = async () =>
    saveFile(await unpackElement("licences").blob(), "modref-licences.txt");
  return [versionText(), " ", actionButton(tr("Licences"), saveLicences, "link")];
}
