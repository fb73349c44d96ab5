// Where a medley stands: each leg's game, in the colour of the side that won it.

import { classes, html } from "../view.js";

export function MedleyStanding({ state: { medley, sides, phase, leg } }) {
  function item({ title, winner }, index) {
    const isOn = index === medley.played && phase !== "finished";
    const looks = { [`is-won side-${winner}`]: winner !== null, "is-on": isOn };
    const result = winner === null ? "Drawn" : sides[winner].name;
    const note = index < medley.played ? result : isOn && index === leg && "Next";
    return html`<li class=${classes("", looks)}><b>${title}</b> <small>${note}</small></li>`;
  }
  return html`<ol class="medley" aria-label="Legs">
    ${medley.legs.map(item)}
  </ol>`;
}
