import { hasSideLeft } from "../state.js";
import { html } from "../view.js";
import { partsOf } from "../words.js";
import { Meter, Pips, Rows } from "./sides.js";

const MOST_HEARTS = 15;

// Between legs the sides still have their old numbers, while the zones are the next leg's.
const isBetweenLegs = ({ phase, sides }) => phase === "takeout" && sides.every(({ rank }) => rank);

export function onBoard(state) {
  const { sides, zones } = state;
  if (isBetweenLegs(state)) {
    const numbered = zones.map(({ segments, side }) => [partsOf(segments[0])[1], side]);
    return { owners: Object.fromEntries(numbered) };
  }
  const owned = sides.flatMap((side, index) =>
    side.score && !hasSideLeft(state, index) ? [[side.detail.number, index]] : [],
  );
  return { owners: Object.fromEntries(owned) };
}

export const Lives = ({ count, of }) =>
  of > MOST_HEARTS
    ? html`<${Meter} value=${count} of=${of} />`
    : html`<${Pips} count=${count} of=${of} shape="heart" what="lives" />`;

export function Panel({ state }) {
  const { lives } = state.options;
  const zones = (!isBetweenLegs(state) && state.zones) || [];
  const lead = ({ detail: { number } }, index) => {
    const zone = zones.find(({ side }) => side === index);
    return html`<p class="badge"><b>${number}</b><small>${zone && zone.label}</small></p>`;
  };
  const under = ({ score }) => html`<${Lives} count=${score} of=${lives} />`;
  return html`<${Rows} state=${state} lead=${lead} under=${under} />`;
}
