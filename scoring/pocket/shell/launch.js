// Written for any browser, so that one that cannot run Qaid can be told why.
// biome-ignore-all lint/complexity/useArrowFunction: ES5 has none
(function () {
  function holds(test) {
    try {
      return !!test();
    } catch (_) {
      return false;
    }
  }

  // Pyodide's scripts have static blocks in their classes. Safari 16.4 brought those, and this with them.
  function looksBehind() {
    // biome-ignore lint/complexity/useRegexLiterals: an old browser could not parse the literal
    return new RegExp("(?<=a)b");
  }

  // Firefox 114 brought these. Only a browser that has them reads the option, and the throw makes no worker.
  function hasModuleWorkers() {
    var read = false;
    var options = Object.defineProperty({}, "type", {
      get: function () {
        read = true;
        throw new Error("Only asking");
      },
    });
    holds(function () {
      return new Worker("", options);
    });
    return read;
  }

  // Blocked cookies, private browsing, Lockdown Mode and another app's browser each take some of these away.
  function mayStore() {
    var storage = window.localStorage && window.caches && window.indexedDB;
    return storage && navigator.serviceWorker && navigator.locks && window.WebAssembly;
  }

  function show(id) {
    document.getElementById("starting").hidden = true;
    document.getElementById(id).hidden = false;
  }

  if (window.isSecureContext === false) return show("insecure");
  if (!holds(looksBehind) || !hasModuleWorkers() || !AbortSignal.timeout) return show("unable");
  if (!holds(mayStore)) return show("blocked");
  // The worker's files arrive beside the shell's. versions.js sees to it if this fails.
  if (!navigator.serviceWorker.controller) {
    navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" }).catch(function () {});
  }
  var script = document.createElement("script");
  script.type = "module";
  script.src = document.currentScript.src.replace(/launch\.js$/, "shell.js");
  script.onerror = function () {
    show("failed");
  };
  document.getElementById("retry").onclick = function () {
    location.reload();
  };
  document.head.appendChild(script);
})();
