// From a drop, a file dialog or an example to files by their paths. No file is read here.

/**
 * @param {FileSystemEntry} entry
 * @param {Map<string, Blob>} files
 * @param {AbortSignal} signal
 */
async function collectEntry(entry, files, signal) {
  signal.throwIfAborted();
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    files.set(entry.fullPath.slice(1), file);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return;
    await Promise.all(batch.map((inner) => collectEntry(inner, files, signal)));
  }
}

/**
 * @param {FileSystemHandle} handle
 * @param {string} path
 * @param {Map<string, Blob>} files
 * @param {AbortSignal} signal
 */
async function collectHandle(handle, path, files, signal) {
  signal.throwIfAborted();
  if (handle instanceof FileSystemFileHandle) files.set(path, await handle.getFile());
  if (!(handle instanceof FileSystemDirectoryHandle)) return;
  const inside = [];
  for await (const inner of handle.values()) inside.push(inner);
  await Promise.all(inside.map((one) => collectHandle(one, `${path}/${one.name}`, files, signal)));
}

/**
 * Chromium gives a page from disk no entries of a folder, but only handles.
 * @param {DataTransferItem & {getAsFileSystemHandle?: () => Promise<FileSystemHandle | null>}} item
 */
function takeItem(item) {
  const entry = item.webkitGetAsEntry();
  const needsHandle = entry?.isDirectory && location.protocol === "file:";
  return { entry, handle: needsHandle && item.getAsFileSystemHandle?.(), file: item.getAsFile() };
}

/**
 * @param {DataTransfer} transfer
 * @param {AbortSignal} signal
 */
async function droppedFiles(transfer, signal) {
  /** @type {Map<string, Blob>} */
  const files = new Map();
  // The browser empties the transfer at the first await.
  for (const { entry, handle, file } of [...transfer.items].map(takeItem)) {
    const folder = await handle;
    if (folder) await collectHandle(folder, folder.name, files, signal);
    else if (entry?.isDirectory) await collectEntry(entry, files, signal);
    else if (file) files.set(file.name, file);
  }
  return files;
}

/**
 * @param {"files" | "folder"} what
 * @param {Role} [role]
 */
function chooseFiles(what, role) {
  const input = make("input", { type: "file", multiple: true, webkitdirectory: what === "folder" });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    addFiles(new Map(files.map((file) => [file.webkitRelativePath || file.name, file])), role);
  };
  input.click();
}

/** @param {string} id A key of examples/examples.json. */
async function openExample(id) {
  /** @type {Record<string, {role?: Role, files: [string, string][], chinese?: [string, string][]}[]>} */
  const examples = await unpackElement("examples").json();
  for (const { role, files, chinese } of examples[id]) {
    const texts = (isChinese() && chinese) || files;
    const blobs = new Map(texts.map(([path, text]) => [path, new Blob([bytesOfBase64(text)])]));
    await addFiles(blobs, role, true);
  }
}

function listenForDrops() {
  const veil = box("drop-veil");
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.ondragleave = veil.onclick = () => (veil.hidden = true);
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    veil.hidden = true;
    const listing = new AbortController();
    const dropped = droppedFiles(event.dataTransfer, listing.signal);
    const files = await whileShowing(tr("Listing the files"), () => listing.abort(), dropped).catch(
      () => null,
    );
    if (files) addFiles(files);
    else if (!listing.signal.aborted)
      showNotice(tr("The browser could not read that folder. Use “Choose a folder” instead."));
  });
}
