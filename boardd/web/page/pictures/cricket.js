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

const MOST_COLUMNS = 4;

const nameOf = (number) => (number === "B" ? "Bull" : number);

/** With a few sides, the numbers go down the middle, as on a chalkboard. */
function Columns({ state, numbers }) {
  const { sides, detail } = state;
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
              html`<th scope="row">${nameOf(number)}</th>`,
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

/** With many, each side has a line, which leaves room for its name. */
function Lines({ state, numbers }) {
  const deadness = (number) => (state.detail.dead.includes(number) ? "is-dead" : "");
  return html`<table class="grid has-lines">
    <thead>
      <tr>
        <td class="names" />
        ${numbers.map((number) => html`<th scope="col" class=${deadness(number)}>${nameOf(number)}</th>`)}
        <td class="points" />
      </tr>
    </thead>
    <tbody>
      ${state.sides.map(
        ({ detail, score }, index) =>
          html`<tr class=${sideClasses(state, index, "column")}>
            <th scope="row"><${Name} state=${state} index=${index} /></th>
            ${numbers.map(
              (number) =>
                html`<td class=${deadness(number)}><${Marks} count=${detail.marks[number]} /></td>`,
            )}
            <td class="score">${score}</td>
          </tr>`,
      )}
    </tbody>
  </table>`;
}

export function Panel({ state }) {
  const numbers = Object.keys(state.sides[0].detail.marks).sort((a, b) => (+b || 0) - (+a || 0));
  const Table = state.sides.length > MOST_COLUMNS ? Lines : Columns;
  return html`<${Table} state=${state} numbers=${numbers} />`;
}
