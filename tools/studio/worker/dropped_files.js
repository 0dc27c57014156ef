// The dropped files as a read-only file system that reads them in place. Emscripten's WORKERFS asks
// the browser once for every read, and makes a node for every file of a game's folder beforehand.

const ERRNO = { invalid: 28, input: 29, absent: 44, noSpace: 51 };
const MODE = { folder: 0o40555, file: 0o100444 };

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

/** @param {FileNode} node */
function sizeOf({ dropped }) {
  return dropped instanceof Blob ? dropped.size : 0;
}

/**
 * @param {EngineFiles} FS
 * @param {Folder} top
 * @param {PieceReader} reader
 * @param {{onRead: (bytes: number) => void, onUnreadable: (name: string) => void}} watcher
 */
function droppedFileSystem(FS, top, reader, watcher) {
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
    read({ node: { dropped, name } }, heap, at, size, from) {
      if (!(dropped instanceof Blob) || from >= dropped.size) return 0;
      try {
        // It may be fewer than were asked for: the engine asks again.
        const bytes = reader.bytesAt(dropped, from).subarray(0, size);
        new Uint8Array(heap.buffer).set(bytes, heap.byteOffset + at);
        watcher.onRead(reader.bytesRead);
        return bytes.length;
      } catch {
        watcher.onUnreadable(name);
        throw new FS.ErrnoError(ERRNO.input);
      }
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
