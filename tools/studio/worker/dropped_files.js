// The dropped files as a read-only file system that reads them in place. Emscripten's WORKERFS asks
// the browser once for every read, and makes a node for every file of a game's folder beforehand.

const ERRNO = { invalid: 28, input: 29, absent: 44, noSpace: 51 };
const MODE = { folder: 0o40555, file: 0o100444 };
const READ_AHEAD = { least: 64 << 10, most: 4 << 20, places: 4 };

/** @param {Map<string, Blob>} files */
function folderTree(files) {
  /** @type {Folder} */
  const top = new Map();
  for (const [path, file] of files) {
    const names = path.split("/");
    let folder = top;
    for (const name of names.slice(0, -1)) {
      const found = folder.get(name);
      const inner = found instanceof Map ? found : new Map();
      folder.set(name, inner);
      folder = inner;
    }
    folder.set(names[names.length - 1], file);
  }
  return top;
}

/** Keeps the last few pieces that were read. A piece grows while a file is read from end to end. */
class PieceReader {
  constructor() {
    /** @type {{file: Blob, start: number, bytes: Uint8Array}[]} The latest first. */
    this.pieces = [];
    this.bytesRead = 0;
  }

  /**
   * The bytes from a position on; at least one of them.
   * @param {Blob} file
   * @param {number} position
   */
  bytesAt(file, position) {
    const near = this.pieces.filter((piece) => piece.file === file && piece.start <= position);
    const holder = near.find(({ start, bytes }) => position < start + bytes.length);
    if (holder) return holder.bytes.subarray(position - holder.start);

    const before = near.find(({ start, bytes }) => position === start + bytes.length);
    const size = Math.min(before ? 2 * before.bytes.length : READ_AHEAD.least, READ_AHEAD.most);
    const slice = file.slice(position, position + size);
    const bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(slice));
    if (!bytes.length) throw new Error("The file has shrunk.");
    const kept = this.pieces.filter((piece) => piece !== before).slice(0, READ_AHEAD.places - 1);
    this.pieces = [{ file, start: position, bytes }, ...kept];
    this.bytesRead += bytes.length;
    return bytes;
  }
}

/** @param {FileNode} node */
function sizeOf({ dropped }) {
  return dropped instanceof Blob ? dropped.size : 0;
}

/**
 * @param {EngineFiles} FS
 * @param {Folder} top
 * @param {{onRead: (bytes: number) => void, onUnreadable: (name: string) => void}} watcher
 */
function droppedFileSystem(FS, top, watcher) {
  const reader = new PieceReader();
  const time = new Date(0);

  const node_ops = {
    /** @param {FileNode} node */
    getattr: (node) => ({
      ...{ dev: 2, ino: node.id, mode: node.mode, nlink: 1, uid: 0, gid: 0, rdev: 0 },
      ...{ size: sizeOf(node), blksize: 4096, blocks: 0, atime: time, mtime: time, ctime: time },
    }),
    /** @type {(parent: FileNode, name: string) => FileNode} */
    lookup(parent, name) {
      const found = parent.dropped instanceof Map && parent.dropped.get(name);
      if (!found) throw new FS.ErrnoError(ERRNO.absent);
      return makeNode(parent, name, found);
    },
    /** @param {FileNode} node */
    readdir: ({ dropped }) => [".", "..", ...(dropped instanceof Map ? dropped.keys() : [])],
  };

  const stream_ops = {
    /** @type {(stream: FileStream, heap: Int8Array, at: number, size: number, from: number) => number} */
    read({ node }, heap, at, size, from) {
      const wanted = Math.max(Math.min(size, sizeOf(node) - from), 0);
      const target = new Uint8Array(heap.buffer, heap.byteOffset + at, wanted);
      try {
        for (let done = 0; done < wanted && node.dropped instanceof Blob;) {
          const bytes = reader.bytesAt(node.dropped, from + done).subarray(0, wanted - done);
          target.set(bytes, done);
          done += bytes.length;
        }
      } catch {
        watcher.onUnreadable(node.name);
        throw new FS.ErrnoError(ERRNO.input);
      }
      watcher.onRead(reader.bytesRead);
      return wanted;
    },
    /** @type {(stream: FileStream, offset: number, whence: number) => number} */
    llseek(stream, offset, whence) {
      const position = offset + [0, stream.position, sizeOf(stream.node)][whence];
      if (position < 0) throw new FS.ErrnoError(ERRNO.invalid);
      return position;
    },
  };

  /** @type {(parent: FileNode | null, name: string, dropped: Blob | Folder) => FileNode} */
  function makeNode(parent, name, dropped) {
    const node = FS.createNode(parent, name, dropped instanceof Map ? MODE.folder : MODE.file, 0);
    return Object.assign(node, { node_ops, stream_ops, dropped });
  }

  return { mount: () => makeNode(null, "/", top) };
}
