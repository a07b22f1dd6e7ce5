// Hands a picture to the phone's share sheet. Plain HTTP has none, so there it is downloaded.
import { alone, fetchFile, make, say, toast } from "../page.js";

// A picture is kept only until it has been handed over, or for this long: what it shows may be corrected.
const FRESH = 60_000;
const fetched = new Map();
let busy = false;

// Gives the file, or the words for why there is none. Call it ahead of the tap, to make that quick.
export function readyPicture(url) {
  if (!(fetched.get(url)?.until > Date.now())) {
    const file = fetchFile(url);
    fetched.set(url, { file, until: Date.now() + FRESH });
    file.then((got) => got instanceof File || fetched.delete(url));
  }
  return fetched.get(url).file;
}

function download(file, address) {
  // The pocket edition's shell has its own way to offer a file.
  if (alone) return location.assign(address);
  const href = URL.createObjectURL(file);
  Object.assign(make("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), FRESH);
  toast(say("picture_saved"));
}

// False if the share sheet would not open, because the tap was too long ago.
async function handOver(file, address) {
  try {
    if (navigator.canShare?.({ files: [file] })) await navigator.share({ files: [file] });
    else download(file, address);
  } catch (error) {
    if (error.name === "NotAllowedError") return false;
    if (error.name !== "AbortError") download(file, address);
  }
  return true;
}

const refused = new WeakSet();

export async function sharePicture(link) {
  if (busy) return;
  busy = true;
  const address = link.href;
  link.setAttribute("aria-busy", "true");
  const file = await readyPicture(address);
  link.removeAttribute("aria-busy");
  if (!(file instanceof File)) toast(file);
  else if (await handOver(file, address)) fetched.delete(address);
  else if (refused.has(file)) download(file, address);
  else {
    refused.add(file);
    toast(say("picture_ready"));
  }
  busy = false;
}
