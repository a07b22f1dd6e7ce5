// The question about last time's names is asked unbidden, so with no connection it fails without a message.
import { $ } from "../page.js";

const notice = $("#carried");
notice?.addEventListener("htmx:error", (event) => event.target === notice && event.stopPropagation());
