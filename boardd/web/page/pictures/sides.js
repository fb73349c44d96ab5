// What the pictures share: a row for each side.

import { hasLeft, hasSideLeft, isLegOver, sideInFocus } from "../state.js";
import { classes, html } from "../view.js";
import { figure, label, ordinal, winsOf } from "../words.js";

export function sideClasses(state, index, always) {
  return classes(`${always} side-${index}`, {
    "is-up": sideInFocus(state) === index,
    "is-out": hasSideLeft(state, index) || (!isLegOver(state) && state.sides[index].rank !== null),
  });
}

function placeOf(state, index) {
  const { rank, players } = state.sides[index];
  if (hasSideLeft(state, index)) return "Gone";
  if (players.every((player) => (state.waiting || []).includes(player))) return "New";
  return !state.drill && rank && (isLegOver(state) ? ordinal(rank) : "Out");
}

/** Says who has left a team that plays on, and who has joined one that is named after others. */
function changesIn(state, index) {
  const { name, players } = state.sides[index];
  if (hasSideLeft(state, index)) return [];
  const isNamedAfterPlayers = players.some((player) => name.includes(player));
  return players.map((player) =>
    hasLeft(state, player)
      ? `${player} left`
      : isNamedAfterPlayers && !name.includes(player) && `with ${player}`,
  );
}

/** A `tag` stands in for the side's place. */
export function Name({ state, index, tag }) {
  const { name, handicap } = state.sides[index];
  const place = tag === undefined ? placeOf(state, index) : tag;
  const won = winsOf(state.sides[index], state.options);
  const standing = [...changesIn(state, index), ...won, handicap && `Handicap\u00a0${handicap}`]
    .filter(Boolean)
    .join(" · ");
  return html`<h2 class="name">
    <span class=${name.length > 12 ? "is-long" : ""}>${name}</span>
    ${place && html`<em class="tag">${place}</em>`}
    ${standing && html`<em class="won">${standing}</em>`}
  </h2>`;
}

/** Shows a side's statistics, after any [caption, value] pairs in `more`. */
export function Figures({ state, index, more = [] }) {
  const stats = Object.entries(state.sides[index].stats).map(([key, value]) => [label(key), value]);
  return html`<p class="figures">
    ${[...more, ...stats].map(([caption, value]) => html`<span>${caption} <b>${value}</b></span>`)}
  </p>`;
}

/** `lead` goes before a side's name and `under` beneath it. Each is given the side and its index. */
export function Rows({ state, lead, under }) {
  return html`<div class="rows">
    ${state.sides.map((side, index) => {
      const score = figure(side.score);
      return html`<div class=${sideClasses(state, index, "row")}>
        ${lead && lead(side, index)}
        <div class="about"><${Name} state=${state} index=${index} />${under(side, index)}</div>
        <p class="score ${score.length > 4 ? "is-long" : ""}">${score}</p>
      </div>`;
    })}
  </div>`;
}

/** Shows the notes that are not empty. `keepsRoom` keeps the line's space even if all are. */
export function Notes({ of, keepsRoom }) {
  const text = of.filter(Boolean).join(" · ");
  return (text || keepsRoom) && html`<p class="note">${text}</p>`;
}

/** Draws `of` shapes, of which the first `count` are filled. */
export function Pips({ count, of, shape = "dot", what }) {
  return html`<span class="pips" role="img" aria-label="${count} of ${of} ${what}">
    ${Array.from(
      { length: of },
      (_, place) => html`<i class="is-${shape} ${place < count ? "is-full" : ""}" />`,
    )}
  </span>`;
}

export function Meter({ value, of }) {
  const width = `${Math.max(0, Math.min(100, (100 * value) / of))}%`;
  return html`<span class="meter"><i style=${{ width }} /></span>`;
}
