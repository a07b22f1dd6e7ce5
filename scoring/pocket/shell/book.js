// Keeps a folder of Python's memory in the browser's storage. Only the blocks that were written to are stored again.
import { BLOCK, readFiles, writeFiles } from "./store.js";

export const FOLDER = "/book";
// The copy that is taken before a migration is stored, but not read back. Only the latest is kept.
const isCopy = (path) => path.startsWith(`${FOLDER}/backups/`);
export const readBook = () => readFiles((path) => !isCopy(path));

export class Book {
  // The numbers of the blocks written since the last save, for each file that is stored.
  #written = new Map();
  #sizes = {};

  constructor(FS, stored) {
    this.FS = FS;
    const write = FS.write;
    FS.write = (stream, buffer, offset, length, position, canOwn) => {
      const count = write(stream, buffer, offset, length, position, canOwn);
      const start = position ?? stream.position - count;
      const blocks = this.#written.get(stream.node);
      for (let index = Math.floor(start / BLOCK); blocks && index * BLOCK < start + count; index++) blocks.add(index);
      return count;
    };
    FS.mkdirTree(FOLDER);
    this.restore(stored);
  }

  restore({ generation, sizes, files }) {
    for (const [path] of this.#files()) this.FS.unlink(path);
    for (const [path, data] of files) {
      this.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.FS.writeFile(path, data, { canOwn: true });
    }
    this.#settle(generation, sizes);
  }

  // Returns whether there was anything to store.
  async save() {
    const files = [...this.#files()];
    const copies = files.some(([path]) => isCopy(path))
      ? []
      : Object.entries(this.#sizes).filter(([path]) => isCopy(path));
    const sizes = Object.fromEntries([...copies, ...files.map(([path, node]) => [path, node.usedBytes])]);
    const blocks = files.flatMap(([path, node]) => this.#changedBlocks(path, node));
    if (!blocks.length && Object.keys(sizes).length === Object.keys(this.#sizes).length) return false;
    await writeFiles(this.generation, sizes, blocks);
    for (const [path] of files) if (isCopy(path)) this.FS.unlink(path);
    this.#settle(this.generation + 1, sizes);
    return true;
  }

  #changedBlocks(path, node) {
    const size = node.usedBytes;
    const before = this.#written.has(node) ? (this.#sizes[path] ?? 0) : 0;
    const changed = new Set(this.#written.get(node));
    if (size !== before) {
      for (let index = Math.floor(Math.min(size, before) / BLOCK); index * BLOCK < size; index++) changed.add(index);
    }
    const block = (index) => new Uint8Array(node.contents.subarray(index * BLOCK, Math.min(size, (index + 1) * BLOCK)));
    return [...changed].filter((index) => index * BLOCK < size).map((index) => [path, index, block(index)]);
  }

  #settle(generation, sizes) {
    this.generation = generation;
    this.#sizes = sizes;
    this.#written = new Map([...this.#files()].map(([, node]) => [node, new Set()]));
  }

  *#files(folder = FOLDER) {
    for (const [name, node] of Object.entries(this.FS.lookupPath(folder).node.contents)) {
      if (this.FS.isDir(node.mode)) yield* this.#files(`${folder}/${name}`);
      else yield [`${folder}/${name}`, node];
    }
  }
}
