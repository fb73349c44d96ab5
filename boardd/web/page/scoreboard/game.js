// The parts of a game that the TV, the remote and a replay all show.

import { Board } from "../board.js";
import { Fit } from "../fit.js";
import { hasZones, withPicture } from "../pictures/index.js";
import { showsCork } from "../state.js";
import { classes, html } from "../view.js";
import { label, titleOf } from "../words.js";
import { Key } from "../zones.js";
import { BestToBeat } from "./drill.js";
import { MedleyStanding, legShown } from "./medley.js";
import { Turn } from "./turn.js";

export const Heading = withPicture(({ state, games, picture, place }) => {
  if (state.up_next || !state.game) {
    return html`<h1>${state.up_next ? "Up next" : "No game"}</h1>
      ${place && html`<${Fit} class="facts" text=${place} />`}`;
  }
  const { options } = state;
  const limit = options.round_limit ? ` of ${options.round_limit}` : "";
  const facts = [
    place,
    ...(picture.facts(state) || []),
    ...["set", "leg"]
      .filter((unit) => options[`${unit}s`] > 1 && !state.medley)
      .map((unit) => `${label(unit)} ${state[unit]}, first to ${options[`${unit}s`]}`),
    state.medley && `Leg ${legShown(state)} of ${state.medley.legs.length}`,
    !picture.hasNoRounds && `Round ${state.round}${limit}`,
    state.waiting && state.phase !== "finished" && `Next leg: ${state.waiting.join(", ")}`,
  ];
  return html`<h1>${picture.title(state) || titleOf(games, state.game)}</h1>
    <${Fit} class="facts" text=${facts.filter(Boolean).join(" · ")} />`;
});

export const Picture = withPicture(({ state, games, picture: { Panel } }) => {
  const count = state.sides.length;
  const looks = { "is-crowded": count > 4, "is-packed": count > 8, "has-medley": state.medley };
  return html`<section
    class=${classes(`picture sides-${count}`, looks)}
    data-game=${showsCork(state) ? "cork" : state.game}
    aria-label="Scores"
  >
    ${state.medley && html`<${MedleyStanding} state=${state} />`}
    <${Panel} state=${state} legend=${(games[state.game] || {}).legend} />
    ${state.drill && html`<${BestToBeat} drill=${state.drill} />`}
  </section>`;
});

/** The key keeps its room for the whole of a game that has zones, so the board never moves. */
export const GameBoard = withPicture(({ state, picture, onTap }) => {
  const { game, turn, targets, zones } = state;
  const darts = turn ? turn.darts.map((dart) => ({ ...dart, side: turn.side })) : [];
  const more = game ? picture.onBoard(state) : {};
  return html`${(hasZones(game) || state.cork) && html`<${Key} zones=${zones || []} />`}
    <${Board} darts=${darts} targets=${targets} zones=${zones} onTap=${onTap} ...${more} />`;
});

export const GameTurn = withPicture(({ state, picture, heedsReady, onDart }) => {
  const own = { outcome: picture.outcome(state), latest: picture.latestDarts(state) };
  return html`<${Turn} state=${state} ...${own} heedsReady=${heedsReady} onDart=${onDart} />`;
});
