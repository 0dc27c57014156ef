// As much of Emscripten's interface as the worker uses.

interface FileNode {
  id: number;
  mode: number;
  name: string;
  node_ops: object;
  stream_ops: object;
  /** Of a dropped file or folder. */
  dropped: Blob | Folder;
  /** Of a file in memory. */
  contents: Uint8Array<ArrayBuffer> | null;
  usedBytes: number;
}

interface FileStream {
  node: FileNode;
  position: number;
}

interface Folder extends Map<string, Blob | Folder> {}

interface EngineFiles {
  ErrnoError: new (errno: number) => Error;
  filesystems: { MEMFS: { expandFileStorage(node: FileNode, size: number): void } };
  createNode(parent: FileNode | null, name: string, mode: number, device: number): FileNode;
  mount(type: { mount(): FileNode }, options: object, path: string): void;
  mkdir(path: string): void;
  chdir(path: string): void;
  open(path: string, flags: string): FileStream;
  close(stream: FileStream): void;
  getStream(descriptor: number): FileStream;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array;
  lookupPath(path: string): { node: FileNode };
}

interface Engine {
  FS: EngineFiles;
  HEAPU8: Uint8Array;
  callMain(words: string[]): void;
  allocateUTF8(text: string): number;
  [entry: `_${string}`]: (...texts: number[]) => void;
}

declare function startEngine(settings: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: object) => void,
  ): object;
  hasToDecode(offset: number): boolean;
  showProgress(share: number): void;
  append(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  quit(status: number, cause: unknown): void;
}): Promise<Engine>;

// JavaScript Promise Integration, which not every browser has.
declare namespace WebAssembly {
  const Suspending: (new (inner: Function) => Function) | undefined;
  const promising: ((entry: Function) => (...values: number[]) => Promise<void>) | undefined;
}
