// Asks the service worker to keep a page, for opening with no connection. Plain HTTP has no service worker.
import { root } from "../page.js";

export async function install(path) {
  const worker = new URL("../worker.js", import.meta.url);
  const workers = await navigator.serviceWorker?.register(worker, { scope: `${root}/` }).catch(() => null);
  // A page that came through this release's worker has been kept already.
  const passed = navigator.serviceWorker?.controller?.scriptURL === worker.href;
  (workers?.installing ?? workers?.waiting ?? workers?.active)?.postMessage({ path, passed });
}
