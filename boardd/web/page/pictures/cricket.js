import { html } from "../view.js";
import { label } from "../words.js";
import { Figures, Name, sideClasses } from "./sides.js";

export const facts = ({ options, detail }) => [
  options.variant !== "standard" && label(options.variant),
  detail.overkill && "Overkill: no more points",
];

function Marks({ count }) {
  return html`<svg viewBox="-10 -10 20 20" role="img" aria-label="${count} marks" class="chalk">
    ${count > 0 && html`<path d="M-5.5,5.5L5.5,-5.5" />`}
    ${count > 1 && html`<path d="M-5.5,-5.5L5.5,5.5" />`} ${count > 2 && html`<circle r="8.4" />`}
  </svg>`;
}

export function Panel({ state }) {
  const { sides, detail } = state;
  const numbers = Object.keys(sides[0].detail.marks).sort((a, b) => (+b || 0) - (+a || 0));
  // As on a chalkboard, the numbers go down the middle.
  const around = (middle, cell) => {
    const cells = sides.map(cell);
    cells.splice(Math.floor(sides.length / 2), 0, middle);
    return cells;
  };
  return html`<table class="grid">
    <thead>
      <tr>
        ${around(
          html`<td class="numbers" />`,
          (side, index) =>
            html`<th scope="col" class=${sideClasses(state, index, "column")}>
              <${Name} state=${state} index=${index} />
              <p class="score">${side.score}</p>
              <${Figures} state=${state} index=${index} />
            </th>`,
        )}
      </tr>
    </thead>
    <tbody>
      ${numbers.map(
        (number) =>
          html`<tr class=${detail.dead.includes(number) ? "is-dead" : ""}>
            ${around(
              html`<th scope="row">${number === "B" ? "Bull" : number}</th>`,
              (side, index) =>
                html`<td class=${sideClasses(state, index, "column")}>
                  <${Marks} count=${side.detail.marks[number]} />
                </td>`,
            )}
          </tr>`,
      )}
    </tbody>
  </table>`;
}
