// Says so if this browser cannot run the page, which would otherwise stay blank. This is ES5.

(function () {
  var hasFailed = !("noModule" in document.createElement("script"));

  function noteFailure() {
    hasFailed = true;
  }

  function add(parent, tag, text) {
    var child = parent.appendChild(document.createElement(tag));
    child.textContent = text;
    return child;
  }

  addEventListener("error", noteFailure);
  // By now the page's modules have run, or have failed to.
  document.addEventListener("DOMContentLoaded", function () {
    removeEventListener("error", noteFailure);
    if (!hasFailed) return;
    var notice = add(document.body, "div", "");
    notice.className = "notice";
    add(notice, "h1", "This browser is too old");
    add(notice, "p", "The scoreboard needs Chromium 68 or later, or another browser as new.");
    add(notice, "p", "Plug a streaming stick or a small computer into this screen instead.");
  });
})();
