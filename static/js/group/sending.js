// Shares an evening's summary. Plain HTTP has no share sheet or clipboard API, so each has a fallback.

import { $, say, toast } from "../page.js";
import { readyPicture } from "../group/pictures.js";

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

// A browser opens its share sheet only soon after a tap.
if ($("#picture") && navigator.canShare) readyPicture($("#picture").href);
