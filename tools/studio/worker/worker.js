// Runs one call after another, each in a fresh instance: WebAssembly never gives memory back.

const PROGRESS_MILLISECONDS = 100;
const WORN_BYTES = 64 << 20;

/** @type {Folder} */
let currentFolder = new Map();
let lastProgress = 0;

/**
 * @param {Progress} progress
 * @param {Progress} news
 */
function sendProgress(progress, news) {
  Object.assign(progress, news);
  if (performance.now() - lastProgress < PROGRESS_MILLISECONDS) return;
  lastProgress = performance.now();
  postMessage(progress);
}

/**
 * Outputs are held in memory, so past the limit the disk is full.
 * @param {EngineFiles} FS
 * @param {number} limit
 * @param {() => void} onFull
 */
function limitOutputs(FS, limit, onFull) {
  const { MEMFS } = FS.filesystems;
  const expand = MEMFS.expandFileStorage;
  let held = 0;
  MEMFS.expandFileStorage = (node, size) => {
    held += Math.max(size - node.usedBytes, 0);
    if (held > limit) {
      onFull();
      throw new FS.ErrnoError(ERRNO.noSpace);
    }
    expand(node, size);
  };
}

/** @param {EngineFiles} FS */
function takeOutputs(FS) {
  /** @type {Map<string, Blob>} */
  const outputs = new Map();
  for (const name of FS.readdir("/out").filter((name) => name !== "." && name !== "..")) {
    const { contents, usedBytes } = FS.lookupPath(`/out/${name}`).node;
    outputs.set(`/out/${name}`, new Blob(contents ? [contents.subarray(0, usedBytes)] : []));
  }
  return outputs;
}

/**
 * @param {EngineFiles} FS
 * @param {string} path Becomes standard output.
 * @param {() => unknown} run
 */
function printedBy(FS, path, run) {
  // The file takes the descriptor that has just become free.
  FS.close(FS.getStream(1));
  FS.open(path, "w");
  run();
  return new TextDecoder().decode(FS.readFile(path));
}

/** @param {Order} order */
async function carryOut({ call, memory, program }) {
  /** @type {Outcome} */
  const outcome = { printed: "", outputs: new Map() };
  const progress = {};
  /** @type {Engine} */
  const instance = await new Promise((resolve, reject) => {
    startEngine({
      instantiateWasm: (imports, receive) =>
        WebAssembly.instantiate(program, imports).then(receive, reject),
      showProgress: (share) => sendProgress(progress, { share }),
      quit(status, cause) {
        if (cause instanceof Error) throw cause;
      },
    }).then(resolve, reject);
  });
  const { FS, callMain, ccall } = instance;

  const dropped = droppedFileSystem(FS, currentFolder, {
    onRead: (bytesRead) => sendProgress(progress, { bytesRead }),
    onUnreadable: (detail) => Object.assign(outcome, { trouble: "unreadable", detail }),
  });
  FS.mkdir("/out");
  FS.mkdir("/dropped");
  FS.mount(dropped, {}, "/dropped");
  FS.chdir("/dropped");
  limitOutputs(FS, memory, () => (outcome.trouble = "memory"));

  const types = call.words.map(() => "string");
  outcome.printed = printedBy(FS, "/printed", () =>
    call.entry === "main" ? callMain(call.words) : ccall(call.entry, "number", types, call.words),
  );
  outcome.outputs = takeOutputs(FS);
  if (!outcome.trouble) {
    const translate = () => ccall("studio_translate", "number", ["string"], ["/printed"]);
    outcome.translations = JSON.parse(printedBy(FS, "/translated", translate) || "{}").translations;
  }
  const sizes = [...outcome.outputs.values()].map(({ size }) => size);
  outcome.isWorn = sizes.reduce((sum, size) => sum + size, instance.HEAPU8.length) > WORN_BYTES;
  return outcome;
}

onmessage = async (/** @type {MessageEvent<Order>} */ { data: order }) => {
  if (order.files) currentFolder = folderTree(order.files);
  const outcome = await carryOut(order).catch((error) => ({
    printed: "",
    outputs: new Map(),
    trouble: /memory|allocat/i.test(`${error}`) ? "memory" : "crash",
    detail: `${error}`,
  }));
  postMessage({ outcome });
};
