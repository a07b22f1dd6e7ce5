// Written for any browser, so that one that cannot run Qaid can be told so.
// biome-ignore-all lint/complexity/useArrowFunction: ES5 has none
(function () {
  var able = navigator.serviceWorker && navigator.locks && window.caches && window.indexedDB && window.WebAssembly;
  if (!able) {
    document.getElementById("starting").hidden = true;
    document.getElementById(window.isSecureContext === false ? "insecure" : "unable").hidden = false;
    return;
  }
  var script = document.createElement("script");
  script.type = "module";
  script.src = document.currentScript.src.replace(/launch\.js$/, "shell.js");
  script.onerror = function () {
    document.getElementById("starting").hidden = true;
    document.getElementById("failed").hidden = false;
  };
  document.getElementById("retry").onclick = function () {
    location.reload();
  };
  document.head.appendChild(script);
})();
