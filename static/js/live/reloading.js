// Reloads a screen that is out of date, unless viewer.js has started and keeps it up itself.
// It is for TVs too old to run the other scripts, so it is written in ES5.
// biome-ignore-all lint/complexity/useArrowFunction: ES5 has none
(function () {
  var given = document.currentScript.dataset;

  function check() {
    if (document.documentElement.hasAttribute("data-live")) return;
    var request = new XMLHttpRequest();
    request.open("GET", given.unchanged);
    request.setRequestHeader("Accept", "application/json");
    request.timeout = 8000;
    request.onloadend = function () {
      var answered = request.status === 200 || request.status === 204 || request.status === 404;
      // Reloading with no connection would leave the browser's error page on the screen for good.
      document.getElementById("touch").textContent = answered ? "" : given.lost;
      if (request.status === 404 && given.gone) location.replace(given.gone);
      else if (answered && request.status !== 204) location.reload();
      else setTimeout(check, 2000);
    };
    request.send();
  }

  // A module that is merely slow to arrive is given until then.
  addEventListener("load", function () {
    setTimeout(check, 2000);
  });
})();
