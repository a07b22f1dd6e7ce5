// Python's libraries. Each pack is read from the cache at launch, and unpacked when Python first imports from it.
export const LIBRARY = "/qaid";
const packs = Object.entries(RELEASE.files).flatMap(([path, { modules }]) => (modules ? [{ path, modules }] : []));

// Takes those that have been downloaded so far.
export async function readPacks(scope) {
  const cache = await new Downloads(scope).open();
  const read = async (pack) => {
    pack.data ??= await (await cache.match(scope + pack.path))?.arrayBuffer();
  };
  await Promise.all(packs.map(read));
}

// Returns whether the module's pack is here, or undefined if no pack has it.
export function unpack(FS, module) {
  const pack = packs.find(({ modules }) => modules.includes(module));
  if (!pack?.data) return pack && false;
  const folders = new Set();
  for (const [name, data] of Downloads.filesOf(pack.data)) {
    const path = `${LIBRARY}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, data, { canOwn: true });
  }
  return true;
}
