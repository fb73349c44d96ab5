// The view library. Whatever is put into a template is text, never markup.

import { useState } from "./vendor/hooks.js";
import htm from "./vendor/htm.js";
import { h } from "./vendor/preact.js";

// Effects run before the paint, so that nothing is on screen without its key and tap listeners.
export { useLayoutEffect as useEffect, useMemo, useRef, useState } from "./vendor/hooks.js";
export { useErrorBoundary } from "./vendor/hooks.js";
export { render } from "./vendor/preact.js";

export const html = htm.bind(h);

/** Returns the class names in `always`, and those keys of `flags` whose values are true. */
export const classes = (always, flags) =>
  [always, ...Object.keys(flags).filter((name) => flags[name])].join(" ");

export function recall(key, otherwise) {
  try {
    const value = JSON.parse(localStorage.getItem(key));
    return value === null ? otherwise : value;
  } catch {
    return otherwise;
  }
}

export function keep(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Private windows and some TVs keep nothing.
  }
}

/** Works like `useState`, but keeps the value in this browser's local storage. */
export function useKept(key, otherwise) {
  const [value, setValue] = useState(() => recall(key, otherwise));
  return [value, (next) => (keep(key, next), setValue(next))];
}
