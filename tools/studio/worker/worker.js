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

/**
 * @param {Map<string, Blob>} outputs
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {number} limit
 */
function appendOutput(outputs, name, bytes, limit) {
  if (totalSize(outputs) + bytes.length > limit) throw new Error("out of memory");
  outputs.set(name, new Blob([outputs.get(name) ?? "", bytes]));
}

/** @param {Map<string, Blob>} outputs */
function totalSize(outputs) {
  return [...outputs.values()].reduce((sum, { size }) => sum + size, 0);
}

/**
 * @param {EngineFiles} FS
 * @param {Map<string, Blob>} outputs
 */
function takeOutputs(FS, outputs) {
  for (const name of FS.readdir("/out").filter((name) => name !== "." && name !== "..")) {
    const { contents, usedBytes } = FS.lookupPath(`/out/${name}`).node;
    outputs.set(`/out/${name}`, new Blob(contents ? [contents.subarray(0, usedBytes)] : []));
  }
}

/**
 * Where the browser can suspend WebAssembly, each read of the engine first waits for `prepare`.
 * `finished` then stands for the end of the entry point that was called.
 * @param {WebAssembly.Module} program
 * @param {WebAssembly.Imports} imports
 * @param {(descriptor: number, offset?: number) => Promise<void>} prepare
 */
async function instantiate(program, imports, prepare) {
  const { Suspending, promising } = WebAssembly;
  const system = imports.wasi_snapshot_preview1;
  if (Suspending) {
    for (const name of ["fd_read", "fd_pread"]) {
      const read = /** @type {Function} */ (system[name]);
      system[name] = new Suspending(async (/** @type {number[]} */ ...values) => {
        await prepare(values[0], name === "fd_pread" ? Number(values[3]) : undefined);
        return read(...values);
      });
    }
  }
  const exports = { ...(await WebAssembly.instantiate(program, imports)).exports };
  const instance = { exports, finished: Promise.resolve() };
  for (const [name, entry] of Object.entries(exports)) {
    if (promising && entry instanceof Function && /^(main$|studio_)/.test(name))
      exports[name] = (/** @type {number[]} */ ...values) =>
        (instance.finished = promising(entry)(...values));
  }
  return instance;
}

/** @param {Order} order */
async function carryOut({ call, memory, program }) {
  /** @type {Outcome} */
  const outcome = { printed: "", outputs: new Map() };
  const progress = {};
  const reader = new PieceReader();
  let instance = { finished: Promise.resolve() };

  /** @type {(descriptor: number, offset?: number) => Promise<void>} */
  async function prepareRead(descriptor, offset) {
    const { node, position } = engine.FS.getStream(descriptor);
    if (node.dropped instanceof Blob) await reader.streamTo(node.dropped, offset ?? position);
  }

  /** @type {Engine} */
  const engine = await new Promise((resolve, reject) => {
    startEngine({
      instantiateWasm: (imports, receive) =>
        instantiate(program, imports, prepareRead).then(
          (made) => receive((instance = made)),
          reject,
        ),
      hasToDecode: (offset) => !call.range || (offset >= call.range[0] && offset < call.range[1]),
      showProgress: (share) => sendProgress(progress, { share }),
      append: (name, bytes) => appendOutput(outcome.outputs, name, bytes, memory),
      quit(status, cause) {
        if (cause instanceof Error) throw cause;
      },
    }).then(resolve, reject);
  });
  const { FS } = engine;

  const dropped = droppedFileSystem(FS, currentFolder, reader, {
    onRead: (bytesRead) => sendProgress(progress, { bytesRead }),
    onUnreadable: (detail) => Object.assign(outcome, { trouble: "unreadable", detail }),
  });
  FS.mkdir("/out");
  FS.mkdir("/dropped");
  FS.mount(dropped, {}, "/dropped");
  FS.chdir("/dropped");
  limitOutputs(FS, memory, () => (outcome.trouble = "memory"));

  /** @type {(path: string, entry: string, words: string[]) => Promise<string>} */
  async function printInto(path, entry, words) {
    // The file takes the descriptor that has just become free.
    FS.close(FS.getStream(1));
    FS.open(path, "w");
    if (entry === "main") engine.callMain(words);
    else engine[`_${entry}`](...words.map((word) => engine.allocateUTF8(word)));
    await instance.finished;
    return new TextDecoder().decode(FS.readFile(path));
  }

  outcome.printed = await printInto("/printed", call.entry, call.words);
  reader.keepOnly([]);
  takeOutputs(FS, outcome.outputs);
  if (!outcome.trouble) {
    const translated = await printInto("/translated", "studio_translate", ["/printed"]);
    outcome.translations = JSON.parse(translated || "{}").translations;
  }
  outcome.isWorn = engine.HEAPU8.length + totalSize(outcome.outputs) > WORN_BYTES;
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
