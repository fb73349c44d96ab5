// The strip that says who throws, what they have hit, and what comes next.

import { isEntered, sideUp } from "../state.js";
import { classes, html } from "../view.js";
import { figure, short } from "../words.js";

const MOST_SHOWN = 6;

function Darts({ state: { turn, hint, phase }, latest, onDart }) {
  const left = phase === "finished" || latest ? 0 : Math.min(turn.darts_left, MOST_SHOWN);
  const thrown = latest ?? turn.darts.slice(Math.max(0, turn.darts.length + left - MOST_SHOWN));
  const Slot = onDart ? "button" : "span";
  return html`<div class="darts ${thrown.length + left > 3 ? "are-many" : ""}">
    ${thrown.map(
      (dart) =>
        html`<${Slot}
          key=${dart.n}
          class="slot is-thrown"
          aria-label=${onDart && `Correct dart ${dart.n}, ${short(dart.segment)}`}
          onClick=${onDart && (() => onDart(dart))}
          >${short(dart.segment)}<//
        >`,
    )}
    ${Array.from({ length: left }, (_, place) =>
      hint?.[place]
        ? html`<span class="slot is-hint"><small>aim</small>${short(hint[place])}</span>`
        : html`<span class="slot" />`,
    )}
  </div>`;
}

function Prompt({ state, mustWait }) {
  const { phase, turn, winner, sides, ready } = state;
  const say = (small, large) => html`<p class="prompt"><small>${small}</small> <b>${large}</b></p>`;
  if (phase === "finished")
    return winner === null ? say("Game over", "A draw") : say("Winner", sides[winner].name);
  if (phase === "takeout" && ready) return say("Pull the darts. Up now:", turn.next.player);
  if (phase === "takeout") return say(`Next: ${turn.next.player}`, "Pull the darts");
  if (mustWait) return say(`Next: ${turn.player}`, "Wait");
  return say(phase === "deciding" && !isEntered(state) ? "To decide" : "To throw", turn.player);
}

/** `heedsReady` is false where no dart comes from a board, as in a replay. */
export function Turn({ state, outcome, latest, heedsReady, onDart }) {
  const { phase, turn, ready, bots = {} } = state;
  const mustWait = heedsReady && phase === "throwing" && !ready && !(turn.player in bots);
  const side = phase === "finished" ? state.winner : sideUp(state);
  const total = turn.bust ? "Bust" : (outcome ?? (turn.total ? figure(turn.total) : ""));
  const looks = { "is-waiting": mustWait || (phase === "takeout" && !ready), "is-ready": ready };
  return html`<section
    class=${classes(`turn is-${phase} side-${side}`, looks)}
    aria-label="This turn"
  >
    <${Prompt} state=${state} mustWait=${mustWait} />
    ${!isEntered(state) && html`<${Darts} state=${state} latest=${latest} onDart=${onDart} />`}
    <div class="total ${turn.bust ? "is-bust" : ""}">${total}</div>
  </section>`;
}
