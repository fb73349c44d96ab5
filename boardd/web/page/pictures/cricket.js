import { html } from "../view.js";
import { label } from "../words.js";
import { Figures, Name, sideClasses } from "./sides.js";

const TITLES = { tactics: "Tactics", random: "Random Cricket", hidden: "Hidden Cricket" };

export const title = ({ options }) => TITLES[options.numbers];

export const facts = ({ options, detail }) => [
  options.variant !== "standard" && label(options.variant),
  detail.overkill && "Overkill: no more points",
];

function Marks({ count = 0 }) {
  return html`<svg viewBox="-10 -10 20 20" role="img" aria-label="${count} marks" class="chalk">
    ${count > 0 && html`<path d="M-5.5,5.5L5.5,-5.5" />`}
    ${count > 1 && html`<path d="M-5.5,-5.5L5.5,5.5" />`} ${count > 2 && html`<circle r="8.4" />`}
  </svg>`;
}

const MOST_COLUMNS = 4;
// A phone has no height for more, so Tactics has its numbers along the top.
const MOST_ROWS = 7;

// A number that is still hidden is called `?1` to `?6`, and comes just above the bull.
const nameOf = (number) => (number === "B" ? "Bull" : number[0] === "?" ? "?" : number);
const heightOf = (number) => (number === "B" ? 0 : +number || number[1] / 10);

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
  return html`<table class="grid has-lines ${numbers.length > MOST_ROWS ? "is-wide" : ""}">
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
  // Between legs, a side that has just come or gone has the next leg's numbers.
  const { marks } = state.sides[state.turn.side].detail;
  const numbers = Object.keys(marks).sort((a, b) => heightOf(b) - heightOf(a));
  const Table = state.sides.length > MOST_COLUMNS || numbers.length > MOST_ROWS ? Lines : Columns;
  return html`<${Table} state=${state} numbers=${numbers} />`;
}
