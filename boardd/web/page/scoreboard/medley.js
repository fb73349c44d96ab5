// Where a medley stands: each leg's game, in the colour of the side that won it.

import { isLegOver } from "../state.js";
import { classes, html } from "../view.js";

/** Beside an entered leg, the state shows the coming leg as soon as the last one is over. */
export const legShown = (state) => (isLegOver(state) ? state.leg : state.medley.played + 1);

export function MedleyStanding({ state }) {
  const { medley, sides, phase } = state;
  function item({ title, winner }, index) {
    const isOn = index === medley.played && phase !== "finished";
    const looks = { [`is-won side-${winner}`]: winner !== null, "is-on": isOn };
    const result = winner === null ? "Drawn" : sides[winner].name;
    const note = index < medley.played ? result : isOn && isLegOver(state) && "Next";
    return html`<li class=${classes("", looks)}><b>${title}</b> <small>${note}</small></li>`;
  }
  return html`<ol class="medley" aria-label="Legs">
    ${medley.legs.map(item)}
  </ol>`;
}
