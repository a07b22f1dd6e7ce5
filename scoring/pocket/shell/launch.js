// Written in the JavaScript of 2015, so that a browser that cannot run Qaid can be told why.
function holds(test) {
  try {
    return !!test();
  } catch (_) {
    return false;
  }
}

// Firefox 114 brought these. Only a browser that has them reads the option, and the throw makes no worker.
function hasModuleWorkers() {
  let isRead = false;
  const get = () => {
    isRead = true;
    throw new Error("Only asking");
  };
  holds(() => new Worker("", Object.defineProperty({}, "type", { get })));
  return isRead;
}

// Pyodide's scripts have static blocks in their classes. Safari 16.4 brought those, and look-behinds with them.
// biome-ignore lint/complexity/useRegexLiterals: an old browser could not parse the literal
const isRecent = () => new RegExp("(?<=a)b") && AbortSignal.timeout && hasModuleWorkers();
// Blocked cookies, private browsing, Lockdown Mode and another app's browser each take some of these away.
const mayStore = () => localStorage && caches && indexedDB && navigator.serviceWorker && navigator.locks && WebAssembly;

function show(id) {
  document.getElementById("starting").hidden = true;
  document.getElementById(id).hidden = false;
}

for (const id of ["retry", "use-here"]) document.getElementById(id).onclick = () => location.reload();
if (window.isSecureContext === false) show("insecure");
else if (!holds(isRecent)) show("unable");
else if (!holds(mayStore)) show("blocked");
else {
  // The worker's files arrive beside the shell's. versions.js sees to it if this fails.
  navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" }).catch(() => {});
  const shell = { type: "module", src: new URL("shell.js", document.currentScript.src), onerror: () => show("failed") };
  document.head.append(Object.assign(document.createElement("script"), shell));
}
