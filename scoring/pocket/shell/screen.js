// What the shell itself shows: a cover in place of the app, and notices under the app's home page.
import { readFiles } from "./store.js";

export const $ = (id) => document.getElementById(id);
export const APP = `${SCOPE}app`;

// With no id, the app is shown.
export function cover(id) {
  $("cover").hidden = !id;
  for (const section of $("cover").querySelectorAll("section")) section.hidden = section.id !== id;
}

// Small things to remember. Losing one only shows a notice again.
export function remembered(name, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(`qaid-pocket:${SCOPE}:${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value, store = "localStorage") {
  try {
    window[store].setItem(`qaid-pocket:${SCOPE}:${name}`, JSON.stringify(value));
  } catch {}
}

function download(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}

// A browser may hold back a download that comes long after its tap, so the file is offered again.
export function offer(file) {
  download(file);
  $("file-name").textContent = file.name;
  $("file-save").onclick = () => download(file);
  $("file-share").hidden = !navigator.canShare?.({ files: [file] });
  // Android says that it can share any file, and then refuses an archive or a workbook.
  $("file-share").onclick = () =>
    navigator.share({ files: [file] }).catch((error) => error.name === "AbortError" || download(file));
  $("file").hidden = false;
}

// Whatever keeps Python from starting, the keeper can still take his data with him.
export async function showFailure({ name, message }) {
  if (name === "SecurityError") return cover("blocked");
  $("reason").textContent = message || name;
  $("full").hidden = name !== "QuotaExceededError";
  cover("failed");
  const { files } = await readFiles((path) => path.endsWith(".db")).catch(() => ({}));
  $("rescuing").hidden = !files?.size;
  $("rescue").onclick = () => {
    for (const [path, data] of files) download(new File([data], path.split("/").pop()));
  };
}
