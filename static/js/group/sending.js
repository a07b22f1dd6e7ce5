// The Share panel of a page of standings: its text and its picture.
import { $, toast } from "../page.js";
import { readyPicture } from "./pictures.js";

// Plain HTTP has no clipboard API. If the old way fails too, the link opens the text.
$("#copy")?.addEventListener("click", (event) => {
  $("#text").select();
  if (!document.execCommand("copy")) return;
  event.preventDefault();
  toast($("#text").dataset.copied);
});

// A browser opens its share sheet only soon after a tap, so the picture is drawn while he is choosing.
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-open=exports]") && $("#picture") && navigator.canShare) readyPicture($("#picture").href);
});
