// The match to which a competition has called this board.

import { Fit } from "../fit.js";
import { html } from "../view.js";

export function UpNext({ call: { name, title, sides } }) {
  const isPair = sides.length === 2;
  return html`<section class="up-next" aria-label="Called to this board">
    <${Fit} class="occasion" text="${name} · ${title}" />
    <${Fit} class="called" text=${sides.join()}>
      ${sides.map((side, index) => html`${index > 0 && (isPair ? html`<small>v</small>` : ", ")}<bdi class="side-${index}">${side}</bdi>`)}
    <//>
  </section>`;
}
