// The frame that shows the app, made to behave as a page of its own would.
import { $, APP, offer, remember, remembered } from "./screen.js";

const frame = $("app");

// A reload comes back to its page, and a link opened in a new tab goes to its own.
export function pageAskedFor() {
  const linked = location.hash.startsWith("#/") && APP + location.hash.slice(1);
  if (linked) history.replaceState(null, "", location.pathname);
  const url = linked || remembered("page", "sessionStorage");
  return url && new URL(url).href.startsWith(`${APP}/`) ? url : null;
}

export const show = (url) => frame.contentWindow.location.replace(url);
export const go = (url) => frame.contentWindow.location.assign(url);
export const isBlank = () => frame.contentWindow.location.href === "about:blank";
export const isAtHome = () => frame.contentDocument?.location.pathname === new URL(`${APP}/`).pathname;
export const isWon = () => !!frame.contentDocument?.querySelector("#table.over");
export const close = () => frame.remove();

// A link may open in the tab that has the app already.
addEventListener("hashchange", () => {
  const page = location.hash.startsWith("#/") && pageAskedFor();
  if (page && frame.isConnected) show(page);
});

function mirror(page) {
  document.title = page.title;
  const { lang, dir, dataset } = page.documentElement;
  Object.assign(document.documentElement, { lang, dir });
  Object.assign(document.documentElement.dataset, { only: lang, theme: dataset.theme ?? "auto" });
  document.querySelector("[name=theme-color]").content = getComputedStyle(page.documentElement).backgroundColor;
}

// A link with `download` would go past the service worker, to a host that has no such file.
async function fetchDownloads(event) {
  const link = event.target.closest?.("a[download]");
  if (event.defaultPrevented || !link?.href.startsWith(SCOPE)) return;
  event.preventDefault();
  if (link.href.startsWith(`${APP}/`)) go(link.href);
  else offer(new File([await (await fetch(link.href)).blob()], link.download, { type: "text/plain" }));
}

export function onEachPage(listener) {
  frame.addEventListener("load", () => {
    const page = frame.contentDocument;
    if (!page?.URL.startsWith(`${APP}/`)) return;
    const rememberPage = () => remember("page", page.URL, "sessionStorage");
    rememberPage();
    // The page may rewrite its own address meanwhile.
    window.onbeforeunload = window.onpagehide = () => void (page.defaultView && rememberPage());
    mirror(page);
    document.body.classList.toggle("at-home", isAtHome());
    $("file").hidden = true;
    frame.contentWindow.addEventListener("click", fetchDownloads);
    frame.contentWindow.focus();
    listener();
  });
}
