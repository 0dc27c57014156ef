// The page's side of the worker.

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
  constructor(showProgress) {
    this.showProgress = showProgress;
    this.loaded = loadEngine();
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
