// Gets this version onto the phone, and changes to a newer one that has arrived whole.
import { $, SCOPE } from "./screen.js";

const { serviceWorker } = navigator;
const WORKER = `${SCOPE}service-worker.js`;
const downloads = new Downloads(SCOPE);
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const event = (target, name) => new Promise((done) => target.addEventListener(name, done, { once: true }));

// A hosted Qaid's worker may be found too: its scope holds this one.
async function registration() {
  const found = await serviceWorker.getRegistration(SCOPE);
  return found?.scope === SCOPE ? found : null;
}

// If a new version is waiting, the page reloads into it.
export async function takeNewVersion() {
  const found = await registration();
  if (!found?.waiting || !found.active) return;
  const changed = event(serviceWorker, "controllerchange");
  found.waiting.postMessage("take over");
  // The old worker may be kept busy by a tab that is frozen. Then the new version waits for another launch.
  if (!(await Promise.race([changed, pause(5000)]))) return;
  location.reload();
  await new Promise(() => {});
}

export const lookForNewVersion = async () => (await registration())?.update().catch(() => {});

async function keepTrying(work, between) {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (["QuotaExceededError", "SecurityError"].includes(error.name)) throw error;
      document.body.classList.add("dropped");
      await Promise.race([pause(3000), event(window, "online")]);
      await between?.();
    }
  }
}

export const comeUnderWorker = () =>
  keepTrying(async () => {
    while (serviceWorker.controller?.scriptURL !== WORKER) {
      const found = await registration();
      // A hard reload leaves a page outside its worker.
      found?.active?.postMessage("claim");
      if (!found?.active && !found?.installing && !found?.waiting) {
        const { installing } = await serviceWorker.register(WORKER, { updateViaCache: "none" });
        if (installing) await event(installing, "statechange");
        if (installing?.state === "redundant") throw new Error("The shell could not be fetched");
      }
      await pause(50);
    }
  });

// `box` is shown, with its progress bar, for as long as there is something to fetch.
export async function fetchStage(stage, box, between) {
  const bytes = (files) => files.reduce((sum, file) => sum + file.bytes, 0);
  const bar = $(box).querySelector("progress");
  bar.max = bytes(Object.values(RELEASE.files).filter((file) => file.stage === stage));
  await keepTrying(async () => {
    const missing = await downloads.missing(stage);
    let fetched = bar.max - bytes(missing.map(([, file]) => file));
    $(box).hidden = !missing.length;
    await downloads.fetch([stage], (more) => {
      fetched += more;
      if (fetched > bar.value) document.body.classList.remove("dropped");
      bar.value = Math.max(bar.value, fetched);
    });
  }, between);
  $(box).hidden = true;
}
