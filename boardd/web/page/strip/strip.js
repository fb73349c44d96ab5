// A game in two lines: every side's score, and the turn.

import { useIsIdle } from "../invitation.js";
import { withPicture } from "../pictures/index.js";
import { sideClasses } from "../pictures/sides.js";
import { isEntered } from "../state.js";
import { classes, html } from "../view.js";
import { figure, short, titleOf, winsOf } from "../words.js";

const MOST_DARTS = 6;

function Side({ state, index }) {
  const side = state.sides[index];
  const won = winsOf(side, state.options).map((text) => html`<span>${text}</span>`);
  return html`<li class=${sideClasses(state, index, "plate")}>
    <span class="name">${side.name}</span>
    ${won.length > 0 && html`<small class="won">${won}</small>`}
    <b class="score">${figure(side.score)}</b>
  </li>`;
}

const Player = ({ side, player }) => html`<b class="name side-${side}">${player}</b>`;

function Result({ state: { winner, sides } }) {
  if (winner === null) return html`<b>A draw</b>`;
  return html`<${Player} side=${winner} player=${sides[winner].name} /><span>wins</span>`;
}

/** A finished turn's darts stay beside their thrower's name until the next turn begins. */
function Throws({ state, picture }) {
  const { turn, options, cork } = state;
  const latest = isEntered(state) ? [] : picture.latestDarts(state) || turn.darts;
  const darts = latest.filter(({ side = turn.side }) => side === turn.side).slice(-MOST_DARTS);
  // A picture's outcome may also be something to tap, which has no place here.
  const outcome = picture.outcome(state);
  const points = typeof outcome === "string" ? outcome : !outcome && figure(turn.total || "");
  const total = turn.bust ? "Bust" : points;
  return html`<${Player} ...${turn} />
    ${darts.map(({ segment }) => html`<span class="dart">${short(segment, cork ? {} : options)}</span>`)}
    ${total && html`<b class="total">${total}</b>`}
    ${turn.next && html`<small>Next</small><${Player} ...${turn.next} />`}`;
}

export const Strip = withPicture(({ state, games, picture }) => {
  if (useIsIdle(state) || !state.turn || state.up_next || state.free_throw) return null;
  const count = state.sides.length;
  const Latest = state.phase === "finished" ? Result : Throws;
  return html`<main class=${classes("strip", { "is-crowded": count > 4, "is-packed": count > 8 })}>
    <p class="plate now" aria-label="This turn">
      <small>${picture.title(state) || titleOf(games, state.game)}</small>
      <${Latest} state=${state} picture=${picture} />
    </p>
    <ol aria-label="Scores">
      ${state.sides.map((_, index) => html`<${Side} state=${state} index=${index} />`)}
    </ol>
  </main>`;
});
