// The field. The state counts yards from the left, but people see only 10 up to 50 and down to 10.

import { isEntered, isInPlay } from "../../state.js";
import { classes, html } from "../../view.js";

export const YARDS = Array.from({ length: 11 }, (_, line) => 10 * line);

const painted = (yard) => Math.min(yard, 100 - yard);

/** Returns the index of the side that defends the half in which a yard lies, or -1 in the toss. */
const defenderOf = ({ sides }, yard) =>
  sides.findIndex(({ detail }) => detail.attacks === (yard < 50 ? "right" : "left"));

/** Returns a line's name, such as "Ann's 30". The ends are called `end`. */
export function nameOf(state, yard, end) {
  const side = state.sides[defenderOf(state, yard)];
  return side && yard !== 50 ? `${side.name}'s ${painted(yard) || end}` : "the 50";
}

/** On a board, each line shows its number. `lit` is by default the lines that count there. */
export function Field({ state, legend, lit, height }) {
  const { ball, active, offense, play } = state.detail;
  const hasNumbers = !isEntered(state);
  const litLines = lit || (hasNumbers && isInPlay(state) ? active : []);
  const heading = offense !== null && state.sides[offense].detail.attacks === "left" ? -1 : 1;
  const band = (looks, x) => html`<rect class=${looks} x=${x} width="10" height=${height} />`;
  const endZone = (yard, x) =>
    band(
      classes(`end-zone side-${defenderOf(state, yard)}`, { "is-active": litLines.includes(yard) }),
      x,
    );
  const line = (yard) => {
    const x = painted(yard) ? yard : yard + (yard ? 5 : -5);
    return html`<g class=${classes("line", { "is-active": litLines.includes(yard) })}>
      <path d="M${yard},0v${height}" />
      ${
        painted(yard)
          ? html`<text class="yard" x=${x} y=${height - 3}>${painted(yard)}</text>`
          : html`<text class="end" x=${x} y=${height - 5.6}>END</text>
              <text class="end" x=${x} y=${height - 2.4}>ZONE</text>`
      }
      ${
        hasNumbers &&
        html`<circle cx=${x} cy="4.8" r="4.2" />
          <text class="bed-number" x=${x} y="4.8">${legend.number_at_yard[yard]}</text>`
      }
    </g>`;
  };
  return html`<svg
    class=${classes("field", { "is-down": play === "down" })}
    viewBox="-10 0 120 ${height}"
    role="img"
    aria-label="The ball is on ${nameOf(state, ball, "goal line")}"
  >
    ${YARDS.slice(1).map((yard) => band(`grass-${yard % 20}`, yard - 10))} ${endZone(0, -10)}
    ${endZone(100, 100)} ${YARDS.map(line)}
    ${
      offense !== null &&
      html`<g
        class="ball side-${offense}"
        style=${{ transform: `translate(${ball}px, ${height / 2 + (hasNumbers ? 1 : -2)}px)` }}
      >
        <path class="heading" transform="scale(${heading} 1)" d="M5.5,-2.8L9,0L5.5,2.8Z" />
        <path class="leather" d="M-4.6,0Q0,-5.6 4.6,0Q0,5.6 -4.6,0Z" />
        <path class="laces" d="M-1.9,0H1.9M-1,-.7v1.4M0,-.7v1.4M1,-.7v1.4" />
      </g>`
    }
  </svg>`;
}
