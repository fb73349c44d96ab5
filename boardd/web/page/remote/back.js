// Makes the browser's Back button close a dialog instead of leaving the page. The history holds
// one entry for each step into a dialog, and loses it again when the dialog closes some other way.

import { useEffect, useRef } from "../view.js";

const NO_DIALOG = { depth: 0 };
let shown = NO_DIALOG;
let isRewinding = false;

const depthInHistory = () => history.state?.depth ?? 0;

function matchHistory() {
  // The browser goes back in its own time, and would take away an entry that was added meanwhile.
  if (isRewinding) return;
  for (let depth = depthInHistory() + 1; depth <= shown.depth; depth++) {
    history.pushState({ depth }, "");
  }
  isRewinding = depthInHistory() > shown.depth;
  if (isRewinding) history.go(shown.depth - depthInHistory());
}

addEventListener("popstate", () => {
  const isAsked = !isRewinding && depthInHistory() < shown.depth;
  isRewinding = false;
  if (isAsked) shown.onBack();
  else matchHistory();
});
// A page that was reloaded with a dialog open starts without it.
matchHistory();

/** Calls `onBack` for the browser's Back button while a dialog is `depth` steps in. */
export function useBackButton(depth, onBack) {
  const dialog = Object.assign(useRef({}).current, { depth, onBack });
  useEffect(() => {
    shown = dialog;
    queueMicrotask(matchHistory);
    return () => {
      if (shown === dialog) shown = NO_DIALOG;
      // This waits for any dialog that takes this one's place.
      queueMicrotask(matchHistory);
    };
  }, [depth]);
}
