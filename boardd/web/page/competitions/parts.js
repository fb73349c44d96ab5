// The bracket and the lists, which a TV and a phone both show.

import { classes, html } from "../view.js";
import { ordinal } from "../words.js";
import { isKnown, placed, rowsOf } from "./layout.js";
import { nameOf, noteOn } from "./words.js";

// A match takes this much of its column's width, and the lines have the rest.
const MATCH_WIDTH = 0.9;

const percent = (share) => `${100 * share}%`;

/** `mine` is the entrant to pick out. With `onMatch`, the match is a button. */
export function Match({ state, match, mine, onMatch, caption = match.label, style }) {
  const { number, status, sides, winner } = match;
  function line(side) {
    const looks = {
      "is-unknown": !isKnown(side),
      "is-winner": side.entrant === winner,
      "is-beaten": winner !== undefined && side.entrant !== winner,
      "is-mine": side.entrant === mine,
    };
    return html`<span class=${classes("contender", looks)}>
      <bdi>${nameOf(state, side)}</bdi>
      <b>${sides.length > 2 ? side.rank && ordinal(side.rank) : side.legs}</b>
    </span>`;
  }
  return html`<${onMatch ? "button" : "div"}
    class="match is-${status}"
    style=${style}
    data-match=${number}
    onClick=${onMatch && (() => onMatch(match))}
  >
    <small><span>${number}${caption && ` · ${caption}`}</span> <b>${noteOn(match)}</b></small>
    ${sides.map(line)}
  <//>`;
}

export function Bracket({ trees, rounds, ...props }) {
  const [columns, rows, places] = [rounds.length, rowsOf(trees), placed(trees)];
  const columnOf = ({ match }) => rounds.indexOf(match.round);
  const line = (from, to) =>
    `M${columnOf(from) + MATCH_WIDTH} ${from.row}H${columnOf(to) - (1 - MATCH_WIDTH) / 2}` +
    `V${to.row}H${columnOf(to)}`;
  const lines = places.flatMap((to) => to.from.map((from) => line(from, to)));
  const styleOf = (place) => ({
    top: percent(place.row / rows),
    left: percent(columnOf(place) / columns),
    width: percent(MATCH_WIDTH / columns),
  });
  return html`<div class="bracket" style=${{ "--columns": columns, "--rows": rows }}>
    <div class="round-names">
      ${rounds.map((round) => html`<h3>${props.state.rounds[round].label}</h3>`)}
    </div>
    <div class="branches">
      <svg viewBox="0 0 ${columns} ${rows}" preserveAspectRatio="none" aria-hidden="true">
        <path d=${lines.join("")} />
      </svg>
      ${places.map((place) => html`<${Match} ...${props} match=${place.match} caption="" style=${styleOf(place)} />`)}
    </div>
  </div>`;
}

export function List({ state, list: { title, columns, rows }, mine }) {
  function line({ entrant, place, name, figures, isAhead }) {
    const looks = {
      "is-ahead": isAhead,
      "is-mine": entrant === mine,
      "is-withdrawn": entrant !== null && state.entrants[entrant].withdrawn,
    };
    return html`<tr class=${classes("", looks)}>
      <td class="rank">${place}</td>
      <th scope="row"><bdi>${name}</bdi></th>
      ${figures.map((figure) => html`<td>${figure}</td>`)}
    </tr>`;
  }
  return html`<table class="ranking">
    <thead>
      <tr>
        <td class="rank" />
        <th scope="col">${title}</th>
        ${columns.map((name) => html`<td>${name}</td>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(line)}
    </tbody>
  </table>`;
}
