import { isEntered } from "../state.js";
import { classes, html } from "../view.js";
import { label } from "../words.js";
import { Pips, Rows } from "./sides.js";

const ORDINALS = ["1st", "2nd", "3rd", "4th"];
const YARDS = Array.from({ length: 11 }, (_, line) => 10 * line);

export const hasNoRounds = true;

export const facts = ({ detail: { quarter } }) => [
  quarter > 4 ? "Overtime" : `${ORDINALS[quarter - 1]} quarter`,
];

export const latestDarts = ({ turn }) => turn.darts.slice(-3);

export const outcome = ({ detail }) => html`<small>${label(detail.last_call)}</small>`;

function Field({ state, legend }) {
  const { detail, sides } = state;
  const { ball, active, offense } = detail;
  const heading = sides[offense]?.detail.attacks === "left" ? -1 : 1;
  const endZone = (end, x) => {
    const defender = sides.findIndex(({ detail }) => detail.attacks && detail.attacks !== end);
    return html`<rect class="end-zone side-${defender}" x=${x} width="10" height="34" />`;
  };
  const line = (yard) => {
    const x = { 0: -5, 100: 105 }[yard] ?? yard;
    const isEnd = x !== yard;
    return html`<g class=${classes("line", { "is-active": active.includes(yard) })}>
      <path d="M${yard},0v34" />
      ${!isEnd && html`<text class="yard" x=${x} y="30.5">${Math.min(yard, 100 - yard)}</text>`}
      ${
        !isEntered(state) &&
        html`<circle cx=${x} cy="5.5" r="4.2" />
          <text class="bed-number" x=${x} y="5.5">${legend.number_at_yard[yard]}</text>`
      }
    </g>`;
  };
  const where = `The ball is on the ${Math.min(ball, 100 - ball)} yard line`;
  return html`<svg class="field" viewBox="-10 0 120 34" role="img" aria-label=${where}>
    ${YARDS.slice(1).map(
      (yard) => html`<rect class="grass-${yard % 20}" x=${yard - 10} width="10" height="34" />`,
    )}
    ${endZone("left", -10)} ${endZone("right", 100)} ${YARDS.map(line)}
    ${
      offense !== null &&
      html`<g class="ball side-${offense}" style=${{ transform: `translate(${ball}px, 18px)` }}>
        <path class="heading" transform="scale(${heading} 1)" d="M5.5,-2.8L9,0L5.5,2.8Z" />
        <path class="leather" d="M-4.6,0Q0,-5.6 4.6,0Q0,5.6 -4.6,0Z" />
        <path class="laces" d="M-1.9,0H1.9M-1,-.7v1.4M0,-.7v1.4M1,-.7v1.4" />
      </g>`
    }
  </svg>`;
}

export function Panel({ state, legend }) {
  const { play, down, clock, offense } = state.detail;
  const under = ({ detail }, index) =>
    html`<div class="chips">
      <span>Timeouts</span><${Pips} count=${detail.timeouts} of=${3} what="timeouts" />
      ${offense === index && html`<em class="tag">Ball</em>`}
    </div>`;
  return html`<${Rows} state=${state} under=${under} />
    <${Field} state=${state} legend=${legend} />
    <div class="situation">
      <b>${play === "down" ? `${ORDINALS[down - 1]} down` : label(play)}</b>
      <span>
        <${Pips} count=${clock} of=${state.options.clock} shape="bar" what="clock steps" />
        Clock <b>${clock}</b>
      </span>
    </div>`;
}
