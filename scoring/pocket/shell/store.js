// The book in IndexedDB: its files in blocks, and a few facts. Every change is one transaction, so it is whole or absent.
export const BLOCK = 4096;
const NAME = `qaid-pocket:${new URL(SCOPE).pathname}`;
let opened;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => {
    for (const name of ["blocks", "facts"]) request.result.createObjectStore(name);
  };
  return result(request);
}

async function begin(mode, durability = "strict") {
  const attempt = async () => {
    opened ??= open();
    return (await opened).transaction(["blocks", "facts"], mode, { durability });
  };
  // Safari closes the connection of a page that has been in the background.
  const transaction = await attempt().catch(() => {
    opened = null;
    return attempt();
  });
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => {
      opened = null;
      reject(transaction.error ?? new Error("Another tab has changed the book"));
    };
  });
  return { transaction, done, blocks: transaction.objectStore("blocks"), facts: transaction.objectStore("facts") };
}

const blocksOf = (path, from = 0) => IDBKeyRange.bound([path, from], [path, Infinity]);
// `generation` counts the changes. `sizes` has each file's path and length.
const contents = async (facts) => (await result(facts.get("contents"))) ?? { generation: 0, sizes: {} };

export async function readFiles(isWanted) {
  const { blocks, facts } = await begin("readonly");
  const { generation, sizes } = await contents(facts);
  const files = new Map();
  for (const path of Object.keys(sizes).filter(isWanted)) {
    const data = new Uint8Array(sizes[path]);
    for (const [index, block] of (await result(blocks.getAll(blocksOf(path)))).entries())
      data.set(block, index * BLOCK);
    files.set(path, data);
  }
  return { generation, sizes, files };
}

// Resolves once the change is on the disk. It fails if anybody else has written since `generation`.
export async function writeFiles(generation, sizes, changedBlocks) {
  const { transaction, done, blocks, facts } = await begin("readwrite");
  const read = facts.get("contents");
  read.onsuccess = () => {
    if ((read.result?.generation ?? 0) !== generation) return transaction.abort();
    for (const [path, size] of Object.entries(read.result?.sizes ?? {})) {
      if (!(sizes[path] >= size)) blocks.delete(blocksOf(path, Math.ceil((sizes[path] ?? 0) / BLOCK)));
    }
    for (const [path, index, block] of changedBlocks) blocks.put(block, [path, index]);
    facts.put({ generation: generation + 1, sizes }, "contents");
    transaction.commit();
  };
  await done;
}

// What is kept beside the book. Losing one of these loses no saved hand.
export async function readFact(name) {
  return result((await begin("readonly")).facts.get(name));
}

export async function writeFact(name, value) {
  const { done, facts } = await begin("readwrite", "relaxed");
  facts.put(value, name);
  await done;
}
