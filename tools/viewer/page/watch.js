// Following `view --watch`. A page on disk may not read files, but it may open one in a frame. So
// it keeps opening itself: the copy stops at once if it is the same version, and otherwise hands
// over its data.

const WATCH_PAUSE_MILLISECONDS = 700;

/** @type {string | null} Null unless the page was written under --watch. */
let pageVersion = null;

/** The version that the page around this one has; null unless this is such a copy. */
function askedVersion() {
  return isFramed() ? new URLSearchParams(location.search).get("has-version") : null;
}

/**
 * A page on a web server tells only its own site.
 * @param {{version: string | null, data?: PageData}} message
 */
function tellParent(message) {
  parent.postMessage(message, location.protocol.startsWith("http") ? location.origin : "*");
}

/**
 * The page calls this ahead of its data.
 * @param {string} version
 */
function declareVersion(version) {
  pageVersion = version;
  if (askedVersion() !== version) return;
  tellParent({ version });
  stop();
}

class Watcher {
  constructor() {
    this.address = location.href;
    /** @type {HTMLIFrameElement | null} */
    this.frame = null;
    this.timer = 0;
    addEventListener("message", ({ source, data }) => {
      if (source && source === this.frame?.contentWindow) this.hear(data);
    });
    this.lookLater();
  }

  lookLater() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.look(), WATCH_PAUSE_MILLISECONDS);
  }

  look() {
    this.frame?.remove();
    if (pageVersion === null) return;
    if (document.hidden) return this.lookLater();
    const address = new URL(`?has-version=${pageVersion}&at=${Date.now()}`, this.address);
    // A file that is gone for a moment loads without an answer.
    this.frame = make("iframe", {
      hidden: true,
      src: address.href,
      onload: () => this.lookLater(),
    });
    document.body.append(this.frame);
  }

  /** @param {{version: string | null, data?: PageData}} answer */
  hear({ version, data }) {
    this.lookLater();
    pageVersion = version;
    if (data) viewer.takeNewVersion(data);
  }
}
