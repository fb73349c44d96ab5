// Drops the second half of a double tap, for every control on every view.
//
// A tap that comes quickly, and where the last one was, was not aimed: nobody has yet seen what
// opened, moved or changed there. It acts only inside an element that has `data-repeats`, which
// marks controls that people drum on by design. The attribute's value says what a tap means there,
// such as whose turn it scores in, so a repeat stops when that value changes or the element moves.

import { keep, recall } from "./view.js";

// Double taps take up to 300 ms, and reading a changed screen takes longer than this.
const DOUBLE_TAP_MS = 400;
// A thumb that bounces stays within about its own width.
const DOUBLE_TAP_PX = 44;

function tapOf(event) {
  const group = event.target.closest("[data-repeats], input");
  const button = event.target.closest("button");
  return {
    // The event's own time is when the finger touched, however busy the page was.
    time: performance.timeOrigin + event.timeStamp,
    x: event.clientX,
    y: event.clientY,
    group,
    meaning: group && JSON.stringify([group.dataset.repeats, group.getBoundingClientRect()]),
    button,
    caption: button && button.textContent,
  };
}

function isRepeat(first, second) {
  const isRelabelled = first.button === second.button && first.caption !== second.caption;
  const isSameGroup = second.group !== null && first.group === second.group;
  return isSameGroup && first.meaning === second.meaning && !isRelabelled;
}

function isSlip(first, second) {
  const gap = second.time - first.time;
  const isNear = Math.hypot(second.x - first.x, second.y - first.y) < DOUBLE_TAP_PX;
  return gap >= 0 && gap < DOUBLE_TAP_MS && isNear && !isRepeat(first, second);
}

let shiftedAt = -Infinity;

/** Drops a tap that was aimed before a banner came or went, and so moved the controls below it. */
export function guardAgainstShifts(banners) {
  let height = banners.offsetHeight;
  const observer = new ResizeObserver(() => {
    if (banners.offsetHeight !== height) shiftedAt = performance.timeOrigin + performance.now();
    height = banners.offsetHeight;
  });
  observer.observe(banners);
  return () => observer.disconnect();
}

// The bottom bar and the sheets stay where they are.
const hasShifted = (tap, target) =>
  tap.time - shiftedAt < DOUBLE_TAP_MS && !target.closest(".bar, dialog");

export function guardAgainstDoubleTaps() {
  // Another view is another page load, which can be over before the second tap.
  let last = recall("tap", {});
  addEventListener("pagehide", () => keep("tap", { time: last.time, x: last.x, y: last.y }));

  let isDropping = false;
  function drop(event) {
    // A click that a key made has a `detail` of 0.
    if (!isDropping || !event.detail) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  // A touch ends in a `mousedown` too, and that is what would focus a field or open a list.
  function judge(event) {
    const tap = tapOf(event);
    isDropping = isSlip(last, tap) || hasShifted(tap, event.target);
    // A dropped tap starts no repeat, so the rest of a burst is dropped with it.
    last = isDropping ? Object.assign(tap, { group: null }) : tap;
    drop(event);
  }
  addEventListener("mousedown", judge, true);
  addEventListener("click", drop, true);
}
