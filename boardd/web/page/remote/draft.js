// What has been filled in under New game. It outlasts the sheet and a reload, until it is started.

import { keep, recall, useState } from "../view.js";
import { MEDLEY, asLeg } from "./options.js";
import { sidesOf } from "./sides.js";

// A form that has lain this long was given up, and the last game is the better guess.
const KEPT_MS = 60 * 60 * 1000;

/** A new game begins at the top of the list of players, and works its handicaps out afresh. */
function forOtherSides(options, isMedley) {
  const legs = isMedley && {
    games: options.games.map((leg) => ({ ...asLeg(leg), handicaps: undefined })),
  };
  return { ...options, ...legs, first: undefined };
}

/**
 * Each of the `sides` has its `players`, their `handicaps` by game and place, their `ratings` by
 * place, and maybe `isFirst`, so all of that moves with it. The `options` are by game too.
 */
function draftAfter({ state, board, status }) {
  const game = state.medley ? MEDLEY : state.game;
  // A medley takes time to build, so it outlasts other games. The state has it only once it is over.
  const options = { [MEDLEY]: recall(MEDLEY, undefined) };
  const last = state.medley ? state.medley.options : state.options;
  if (game && last) options[game] = forOtherSides(last, Boolean(state.medley));
  return {
    game,
    options,
    sides: sidesOf(state, board, status.plays_in).map((players) => ({ players })),
    typed: "",
  };
}

/** Returns the draft, a function that changes some of it, and one to call with its start. */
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
  function finish({ game, options }) {
    if (game === MEDLEY) keep(MEDLEY, { ...options, first: undefined });
    keep(key, null);
  }
  return [draft, change, finish];
}
