import { hullOf, placeOf } from "../geometry.js";
import { html } from "../view.js";
import { figure, label } from "../words.js";
import { Meter, Notes, Rows } from "./sides.js";

const POSITIONS = { first: "First", contention: "In contention", last: "Last" };

export const facts = ({ detail }) => [`Wall at ${figure(detail.wall)}″`];

export const outcome = ({ detail }) =>
  detail.round_score === null ? "" : `+${figure(detail.round_score)}″`;

export function onBoard({ turn }) {
  const corners = hullOf(turn.darts.map(placeOf).filter(Boolean));
  const string = html`<polygon class="string" points=${corners.join(" ")} />`;
  return { children: string, closeUp: turn.darts_left ? [] : corners };
}

export function Panel({ state }) {
  const { detail } = state;
  const under = (side) => html`
    <p class="to-wall">
      <${Meter} value=${side.score} of=${detail.wall} /><i class="wall" />
      <small>${figure(Math.max(0, detail.wall - side.score))}″ left</small>
    </p>
    <div class="chips">
      ${side.detail.position && html`<span>${POSITIONS[side.detail.position]}</span>`}
      ${side.detail.power_ups.map((name) => html`<em class="tag">${label(name)}</em>`)}
      ${side.detail.free_rethrow && html`<em class="tag">Free Re-Throw</em>`}
    </div>
  `;
  const notes = [
    detail.length !== null && `String ${detail.estimated ? "about " : ""}${figure(detail.length)}″`,
    detail.off_board && "A dart is off the board",
    ...detail.used.map(label),
    detail.measure_again && "Measure again",
  ];
  return html`<${Rows} state=${state} under=${under} /> <${Notes} of=${notes} keepsRoom />`;
}
