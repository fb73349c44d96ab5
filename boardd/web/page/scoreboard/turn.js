// The strip that says what was hit, what that did, and what to do now. Its height never changes.

import { Fit } from "../fit.js";
import { isEntered, sideInFocus } from "../state.js";
import { classes, html } from "../view.js";
import { figure, short } from "../words.js";
import { DrillResult } from "./drill.js";

const MOST_SHOWN = 6;

function Darts({ darts, left, hint, options, onDart }) {
  const thrown = darts.slice(Math.max(0, darts.length + left - MOST_SHOWN));
  const Slot = onDart ? "button" : "span";
  return html`<div class="darts ${thrown.length + left > 3 ? "are-many" : ""}">
    ${thrown.map(
      (dart) =>
        html`<${Slot}
          key=${dart.n}
          class="slot is-thrown"
          aria-label=${onDart && `Correct dart ${dart.n}, ${short(dart.segment, options)}`}
          onClick=${onDart && (() => onDart(dart))}
          >${short(dart.segment, options)}<//
        >`,
    )}
    ${Array.from({ length: left }, (_, place) =>
      hint[place]
        ? html`<span class="slot is-hint"><small>aim</small>${short(hint[place])}</span>`
        : html`<span class="slot" />`,
    )}
  </div>`;
}

/** Returns the text with the name in bold, where it first stands as a whole word. */
function withBold(name, text) {
  const literally = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const parts = new RegExp(`^(|.*? )${literally}([ ,.:'].*)$`).exec(text);
  return parts ? [parts[1], html`<b>${name}</b>`, parts[2]] : text;
}

/** A state that an earlier version stored has no prompt. */
export function Prompt({ state: { prompt = "", phase, turn }, mustWait }) {
  const text = mustWait ? `Wait, then ${prompt}` : prompt;
  const words = phase === "finished" ? text : withBold((turn.next || turn).player, text);
  return html`<${Fit} class="prompt" text=${text}>${words}<//>`;
}

function Total({ state: { phase, turn, winner, sides, drill }, outcome }) {
  if (phase === "finished" && drill) return html`<${DrillResult} drill=${drill} />`;
  if (phase === "finished") {
    const [caption, name] =
      winner === null ? ["Game over", "A draw"] : ["Winner", sides[winner].name];
    return html`<p class="winner"><small>${caption}</small> <b>${name}</b></p>`;
  }
  const points = turn.total ? figure(turn.total) : "";
  const total = turn.bust ? "Bust" : outcome === undefined || outcome === null ? points : outcome;
  return html`<div class="total ${turn.bust ? "is-bust" : ""}">${total}</div>`;
}

/** `heedsReady` is false where no dart comes from a board, as in a replay. */
export function Turn({ state, outcome, latest, heedsReady, onDart }) {
  const { phase, turn, ready, winner, recap, bots = {} } = state;
  const isOver = phase === "finished";
  const mustWait = heedsReady && phase === "throwing" && !ready && !(turn.player in bots);
  const looks = { "is-waiting": mustWait || (phase === "takeout" && !ready), "is-ready": ready };
  // Beside a winner's name, anybody else's darts would be taken for the winning ones.
  const isShown = ({ side = turn.side }) => !isOver || side === winner;
  const darts = (latest || turn.darts).filter(isShown);
  const left = isOver || latest ? 0 : Math.min(turn.darts_left, MOST_SHOWN);
  return html`<section
    class=${classes(`turn is-${phase} side-${sideInFocus(state)}`, looks)}
    aria-label="This turn"
  >
    <div class="so-far">
      ${!isEntered(state) && html`<${Darts} darts=${darts} left=${left} hint=${state.hint || []} options=${state.cork ? {} : state.options} onDart=${onDart} />`}
      <${Total} state=${state} outcome=${outcome} />
      <${Fit} class="recap" text=${recap} />
    </div>
    <${Prompt} state=${state} mustWait=${mustWait} />
  </section>`;
}
