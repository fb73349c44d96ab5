// What a drill adds to the scoreboard: the best to beat, and a result in place of a winner.

import { Notes } from "../pictures/sides.js";
import { html } from "../view.js";

export function BestToBeat({ drill: { figure, best, result, is_new_best: isNewBest } }) {
  if (best === null) return null;
  const text = isNewBest
    ? `New personal best: ${result}, which beats ${best}`
    : `${figure} to beat: ${best}`;
  return html`<${Notes} of=${[text]} />`;
}

export const DrillResult = ({ drill: { figure, result } }) =>
  html`<p class="winner">
    <small>${result === null ? "Game over" : figure}</small>
    <b>${result === null ? "No result" : result}</b>
  </p>`;
