import { html } from "../view.js";
import { label, partsOf } from "../words.js";
import { Meter, Pips, Rows } from "./sides.js";

const MOST_HEARTS = 15;

export function onBoard({ sides }) {
  const owned = sides.flatMap((side, index) => (side.score ? [[side.detail.number, index]] : []));
  return { owners: Object.fromEntries(owned) };
}

export function Panel({ state }) {
  const { lives } = state.options;
  const lead = ({ detail: { number } }) => {
    const target = state.targets.find(({ segment }) => partsOf(segment)[1] === number);
    return html`<p class="badge"><b>${number}</b><small>${label(target?.purpose)}</small></p>`;
  };
  const under = ({ score }) => html`
    ${
      lives > MOST_HEARTS
        ? html`<${Meter} value=${score} of=${lives} />`
        : html`<${Pips} count=${score} of=${lives} shape="heart" what="lives" />`
    }
  `;
  return html`<${Rows} state=${state} lead=${lead} under=${under} />`;
}
