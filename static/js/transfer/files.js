// An iPhone's home-screen app would open a file in place of the page, with no way to print it or go back.
// So there a file is fetched and handed to the share sheet, which has Print and Save to Files.
import { $, fetchFile, make, say } from "../page.js";

const FILE = /(\.(pdf|csv|xlsx)|\/export)$/;
const isFile = (url) => url.origin === location.origin && FILE.test(url.pathname);

// Plain HTTP has no share sheet. A download opens in a preview, which can be shared and closed.
function offerOf(file, dialog) {
  if (!navigator.canShare?.({ files: [file] })) {
    const href = URL.createObjectURL(file);
    return Object.assign(make("a", "button primary", say("file_share")), { href, download: file.name });
  }
  const button = make("button", "primary", say("file_share"));
  // The share sheet opens only soon after a tap. If the file took too long, the button waits for another.
  button.onclick = () =>
    navigator.share({ files: [file] }).then(
      () => dialog.close(),
      () => {},
    );
  button.click();
  return button;
}

async function handOver(event, url) {
  if (event.defaultPrevented || !isFile(url)) return;
  event.preventDefault();
  if ($("#file")) return;
  const waiting = make("p", "", say("file_wait"));
  const close = make("button", "", say("file_close"));
  const content = make("div", "page", waiting, close);
  const dialog = document.body.appendChild(Object.assign(make("dialog", "", content), { id: "file" }));
  dialog.setAttribute("aria-label", say("file_share"));
  dialog.onclose = () => dialog.remove();
  close.onclick = () => dialog.close();
  dialog.showModal();
  const file = await fetchFile(url);
  if (dialog.open) waiting.replaceWith(file instanceof File ? offerOf(file, dialog) : make("p", "fault", file));
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link) handOver(event, new URL(link.href));
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method === "get") handOver(event, new URL(`?${new URLSearchParams(new FormData(form))}`, form.action));
});
