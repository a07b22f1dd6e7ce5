// Python's libraries. Each pack stays on the disk until Python first imports from it.
export const LIBRARY = "/qaid";
const packs = Object.values(RELEASE.files).filter((file) => file.modules);

// Takes note of those that have been downloaded so far.
export async function findPacks() {
  const find = async (pack) => {
    pack.blob ??= await (await downloads.cached(pack.path))?.blob();
  };
  await Promise.all(packs.map(find));
}

// Returns whether the module's pack is here, or undefined if no pack has it.
export function unpack(FS, module) {
  const pack = packs.find(({ modules }) => modules.includes(module));
  if (!pack?.blob) return pack && false;
  const folders = new Set();
  for (const [name, data] of downloads.filesOf(new FileReaderSync().readAsArrayBuffer(pack.blob))) {
    const path = `${LIBRARY}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, data, { canOwn: true });
  }
  return true;
}
