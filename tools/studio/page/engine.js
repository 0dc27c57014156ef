// The page's side of the worker.

/** A further worker takes about 15 MB, and is worth starting for so many bytes of a package. */
const SHARING = { workers: 4, bytes: 16 << 20 };

/** @param {string} id An element that holds gzip as Base64. */
function unpackElement(id) {
  const packed = new Blob([bytesOfBase64(box(id).textContent ?? "")]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
}

/** @param {string} text */
function bytesOfBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** A quarter of the device's memory, so that a job stops before the browser ends the tab. */
function memoryLimit() {
  const gibibytes = "deviceMemory" in navigator ? Number(navigator.deviceMemory) : 4;
  return Math.floor(Math.min(gibibytes / 4, 1.5) * 2 ** 30);
}

async function loadEngine() {
  const script = new Blob([await unpackElement("worker").blob()], { type: "text/javascript" });
  const program = await WebAssembly.compile(await unpackElement("program").arrayBuffer());
  return { address: URL.createObjectURL(script), program };
}

class EngineClient {
  /** @param {(progress: Progress) => void} showProgress */
  constructor(showProgress, loaded = loadEngine()) {
    this.showProgress = showProgress;
    this.loaded = loaded;
    /** @type {Worker | null} */
    this.worker = null;
    /** @type {Map<string, Blob> | null} Those that the worker has. */
    this.files = null;
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    /** @type {((trouble: Outcome["trouble"], detail?: string) => void) | null} */
    this.abandon = null;
  }

  /**
   * Calls wait for each other.
   * @param {Call} call
   * @param {Map<string, Blob>} files The current folder. Give a new map when it changes.
   */
  run(call, files) {
    const outcome = this.queue.then(() => this.send(call, files));
    this.queue = outcome;
    return outcome;
  }

  /**
   * Validates a large package on several cores. Each worker decodes the textures of one range, and
   * all else. If they do not all give one pass, a single worker finds the true report.
   * @param {Call} call
   * @param {Map<string, Blob>} files
   * @param {number} size
   */
  validate(call, files, size) {
    const count =
      Math.min(navigator.hardwareConcurrency, SHARING.workers, size / SHARING.bytes) | 0;
    if (count < 2) return this.run(call, files);
    const outcome = this.queue.then(async () => {
      const parts = await this.sendInRanges(call, files, size, count);
      const isAgreed = parts.every(
        ({ printed, trouble }) => !trouble && printed === parts[0].printed,
      );
      const result = resultFrom(parts[0]);
      if (isAgreed && hasPassed(result) && result.reports[0].container === "binary")
        return parts[0];
      return parts.find(({ trouble }) => trouble === "cancelled") ?? this.send(call, files);
    });
    this.queue = outcome;
    return outcome;
  }

  /**
   * @param {Call} call
   * @param {Map<string, Blob>} files
   * @param {number} size
   * @param {number} count
   */
  async sendInRanges(call, files, size, count) {
    const read = Array(count).fill(0);
    const helpers = read.map(
      (_, i) =>
        new EngineClient(({ bytesRead = 0 }) => {
          read[i] = bytesRead;
          this.showProgress({ bytesRead: read.reduce((a, b) => a + b) });
        }, this.loaded),
    );
    this.abandon = () => helpers.forEach((helper) => helper.cancel());
    const bound = (/** @type {number} */ i) => (i < count ? (i * size) / count : Infinity);
    const parts = await Promise.all(
      helpers.map((helper, i) => helper.send({ ...call, range: [bound(i), bound(i + 1)] }, files)),
    );
    this.abandon = null;
    for (const { worker } of helpers) worker?.terminate();
    return parts;
  }

  /** Ends the call that is running. */
  cancel() {
    this.abandon?.("cancelled");
  }

  /**
   * @param {Call} call
   * @param {Map<string, Blob>} files
   * @returns {Promise<Outcome>}
   */
  async send(call, files) {
    const { address, program } = await this.loaded;
    const worker = (this.worker ??= new Worker(address));
    /** @type {Order} */
    const order = { call, program, memory: memoryLimit() };
    if (files !== this.files) order.files = this.files = files;
    return new Promise((resolve) => {
      /** @param {Outcome} outcome */
      const finish = (outcome) => {
        // Only the end of a worker gives its memory back at once.
        if (outcome.trouble || outcome.isWorn) {
          worker.terminate();
          this.worker = this.files = null;
        }
        worker.onmessage = worker.onerror = this.abandon = null;
        learnReported(outcome.translations ?? []);
        resolve(outcome);
      };
      this.abandon = (trouble, detail) =>
        finish({ printed: "", outputs: new Map(), trouble, detail });
      worker.onerror = (event) => {
        event.preventDefault();
        this.abandon?.("crash", event.message);
      };
      worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) =>
        "outcome" in data ? finish(data.outcome) : this.showProgress(data);
      worker.postMessage(order);
    });
  }
}

/** @param {string} printed */
function parseLines(printed) {
  return printed.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
}

/**
 * @param {Outcome} outcome
 * @returns {Result}
 */
function resultFrom({ printed, outputs, trouble, detail }) {
  /** @type {CommandReport[]} */
  const reports = trouble === "memory" || trouble === "crash" ? [] : parseLines(printed);
  const error = reports.find((report) => report.error)?.error;
  const lacksMemory = /\(--max-memory\)$|out of memory$/.test(error ?? "");
  return {
    printed: reports.length ? printed : "",
    reports: reports.length ? reports : [{}],
    outputs,
    trouble: trouble ?? (lacksMemory ? "memory" : undefined),
    detail: detail ?? error,
  };
}

/**
 * Why the work could not finish, if it could not.
 * @param {Result | undefined} result
 */
function failureOf(result) {
  const detail = result?.detail ?? "";
  switch (result?.trouble) {
    case "memory":
      return tr(
        "This needs more memory than the browser can spare. Use a computer with more memory, or the modref program.",
      );
    case "unreadable":
      return tr("{name} was changed or moved after you added it. Add it again.", { name: detail });
    case "crash":
      return tr("modref stopped unexpectedly ({detail}). Please report this.", { detail });
    default:
      return sentence(inPageWords(detail));
  }
}
