// Shares an evening's summary. Plain HTTP has no share sheet or clipboard API, so each has a fallback.

import { $, say, toast } from "../page.js";

$("#copy")?.addEventListener("click", async () => {
  const text = $("#text");
  try {
    await navigator.clipboard.writeText(text.value);
  } catch {
    // Only a field that is shown can be copied from. If that fails too, it is left selected.
    const wasOpen = $("#more").open;
    $("#more").open = true;
    text.focus({ preventScroll: true });
    text.setSelectionRange(0, text.value.length);
    if (!document.execCommand("copy")) return toast(say("copy_by_hand"));
    $("#more").open = wasOpen;
    $("#copy").focus();
  }
  toast(say("copied"));
});

const picture = $("#picture");
const asFile = (parts) => new File(parts, picture.download, { type: "image/png" });
const fetched = async () => {
  const reply = await fetch(picture.href);
  return reply.ok ? asFile([await reply.blob()]) : null;
};
// Fetched ahead, because a browser opens its share sheet only soon after a tap.
let ahead = picture && navigator.canShare?.({ files: [asFile([])] }) && fetched().catch(() => null);

picture?.addEventListener("click", async (event) => {
  if (!ahead) return toast(say("picture_saved"));
  event.preventDefault();
  try {
    await navigator.share({ files: [await ahead] });
  } catch (error) {
    // Cancelled, or tapped twice.
    if (["AbortError", "InvalidStateError"].includes(error.name)) return;
    ahead = null;
    picture.click();
  }
});
