// Gets this version onto the phone, and changes to a newer one that has arrived whole.
const { serviceWorker } = navigator;
const WORKER = `${SCOPE}service-worker.js`;
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const event = (target, name) => new Promise((done) => target.addEventListener(name, done, { once: true }));

// If a new version is waiting, the page reloads into it.
export async function takeNewVersion() {
  const { waiting, active } = (await serviceWorker.getRegistration()) ?? {};
  // A hosted Qaid's worker may be found too: its scope holds this one.
  if (waiting?.scriptURL !== WORKER || !active) return;
  waiting.postMessage("take over");
  // The old worker may be kept busy by a tab that is frozen. Then the new version waits for another launch.
  if (!(await Promise.race([event(serviceWorker, "controllerchange"), pause(5000)]))) return;
  location.reload();
  await new Promise(() => {});
}

export const lookForNewVersion = async () => (await serviceWorker.getRegistration())?.update().catch(() => {});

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
      const { active, installing } = await serviceWorker.register(WORKER, { updateViaCache: "none" });
      // A hard reload leaves a page outside its worker.
      active?.postMessage("claim");
      await Promise.race([event(serviceWorker, "controllerchange"), pause(500)]);
      if (installing?.state === "redundant") throw new Error("The shell could not be fetched");
    }
  });

function fetchInWorker(stage, onBytes) {
  const fetcher = new Worker(new URL("fetcher.js", import.meta.url), { type: "module" });
  fetcher.postMessage(stage);
  return new Promise((done, fail) => {
    fetcher.onerror = fail;
    fetcher.onmessage = ({ data: { bytes, failed } }) => (bytes ? onBytes(bytes) : failed ? fail(failed) : done());
  }).finally(() => fetcher.terminate());
}

// How much of each stage is on the phone, from 0 to 1.
export const progress = { first: 0, later: 0 };
const sizeOf = (files) => files.reduce((sum, file) => sum + file.bytes, 0);

// The page's `data-fetching` names the stage for as long as there is something to fetch.
export async function fetchStage(stage, between) {
  const whole = sizeOf(Object.values(RELEASE.files).filter((file) => file.stage === stage));
  await keepTrying(async () => {
    let left = sizeOf(await downloads.missing(stage));
    const show = (arrived) => {
      left -= arrived;
      if (1 - left / whole > progress[stage]) document.body.classList.remove("dropped");
      progress[stage] = Math.max(progress[stage], 1 - left / whole);
      for (const bar of document.querySelectorAll("progress")) bar.value = progress[stage];
    };
    show(0);
    if (!left) return;
    document.body.dataset.fetching = stage;
    await fetchInWorker(stage, show);
  }, between).finally(() => delete document.body.dataset.fetching);
}
