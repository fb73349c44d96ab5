// Golf and Baseball, whose sides have a score for each round.

import { classes, html } from "../view.js";
import { Rows } from "./sides.js";

// A longer card moves on, so that the round in play is always shown.
const MOST_BOXES = 9;

function Card({ card, round, last }) {
  const first = Math.max(1, round - MOST_BOXES + 1);
  const length = Math.min(MOST_BOXES, Math.max(round, last));
  return html`<p class="scorecard">
    ${Array.from({ length }, (_, place) => first + place).map(
      (number) =>
        html`<span class=${classes("box", { "is-current": number === round })}>
          <small>${number}</small><b>${number > card.length ? "\u00a0" : card[number - 1]}</b>
        </span>`,
    )}
  </p>`;
}

function Panel({ state }) {
  const { round, options } = state;
  const under = ({ detail }) =>
    html`<${Card} card=${detail.card} round=${round} last=${options.round_limit} />`;
  return html`<${Rows} state=${state} under=${under} />`;
}

export const golf = {
  Panel,
  hasNoRounds: true,
  facts: ({ round, options }) => [`Hole ${round} of ${options.round_limit}`, "Lowest wins"],
  outcome: ({ round, turn, sides }) => sides[turn.side].detail.card[round - 1],
};

export const baseball = {
  Panel,
  hasNoRounds: true,
  facts: ({ round, options: { round_limit: last } }) => [
    round > last ? `Extra inning, on the ${round}` : `Inning ${round} of ${last}`,
  ],
};
