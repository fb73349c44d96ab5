// What has been filled in under New game. It outlasts the sheet and a reload, until it is started.

import { keep, recall, useState } from "../view.js";
import { sidesOf } from "./sides.js";

// A form that has lain this long was given up, and the last game is the better guess.
const KEPT_MS = 60 * 60 * 1000;

/**
 * Each of the `sides` has its `players`, their `handicaps` by game and place, and maybe `isFirst`,
 * so all of that moves with it. The `options` are by game too.
 */
function draftAfter({ state, board, status }) {
  // A rematch may have moved `first` on, but a new game begins at the top of the list.
  const options = { ...state.options, first: undefined };
  return {
    game: state.game,
    options: state.game ? { [state.game]: options } : {},
    sides: sidesOf(state, board, status.plays_in).map((players) => ({ players })),
    typed: "",
  };
}

/** Returns the draft, a function that changes some of it, and one that forgets it. */
export function useDraft(page) {
  const key = `draft ${page.board}`;
  const [draft, setDraft] = useState(() => {
    const kept = recall(key, { time: 0 });
    return Date.now() - kept.time < KEPT_MS ? kept : draftAfter(page);
  });
  function change(part) {
    const changed = { ...draft, ...part, time: Date.now() };
    keep(key, changed);
    setDraft(changed);
  }
  return [draft, change, () => keep(key, null)];
}
