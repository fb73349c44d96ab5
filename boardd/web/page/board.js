// The drawn board, with its darts and lit targets.

import {
  RIM,
  angleOf,
  bedsOf,
  numbers,
  pathOf,
  placeOf,
  polar,
  rings,
  wedgePath,
} from "./geometry.js";
import { html, useMemo } from "./view.js";
import { partsOf, spoken } from "./words.js";

const NUMBERS_RADIUS = 217;
const CLOSE_UP_MARGIN = 60;

export function Beds({ of }) {
  const bed = (segment, shade) =>
    html`<path class="bed ${shade}" data-segment=${segment} d=${pathOf(segment)} />`;
  return html`
    ${of.map((number) => {
      const isDark = numbers.indexOf(number) % 2 === 0;
      const [single, ring] = isDark ? ["dark", "red"] : ["light", "green"];
      return bedsOf(number).map((segment, place) => bed(segment, place % 2 ? ring : single));
    })}
    ${bed("SB", "green")} ${bed("DB", "red")}
  `;
}

export function Numbers({ of, owners = {}, lit = [] }) {
  return of.map((number) => {
    const [x, y] = polar(NUMBERS_RADIUS, angleOf(number));
    const isOwned = number in owners;
    return html`<g class="number ${isOwned ? `owned side-${owners[number]}` : ""}">
      ${isOwned && html`<circle cx=${x} cy=${y} r="19" />`}
      <text x=${x} y=${y} class=${lit.includes(number) ? "is-lit" : ""}>${number}</text>
    </g>`;
  });
}

function Target({ segment, purpose, isBest }) {
  const [, number] = partsOf(segment);
  const sign = number && { heal: "+", attack: "−" }[purpose];
  const [x, y] = polar(150, angleOf(number));
  return html`<g class="target ${isBest ? "is-best" : ""}" data-purpose=${purpose}>
    ${number > 0 && html`<path class="glow" d=${wedgePath(number, rings.SI[0], rings.D[1])} />`}
    <path class="aim" d=${pathOf(segment)} />
    ${sign ? html`<text class="sign" x=${x} y=${y}>${sign}</text>` : null}
  </g>`;
}

/** Returns the bed under a click and its position in mm, with y up as the daemon has it. */
export function tapped(event) {
  const toBoard = event.currentTarget.getScreenCTM().inverse();
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  const [x, y] = [point.x, -point.y].map((mm) => Math.round(mm * 10) / 10);
  return { segment: event.target.dataset.segment, x, y };
}

/** Returns the viewBox of a close-up of the points, or of the whole board if there are none. */
function viewOf(points) {
  const whole = [-RIM, -RIM, 2 * RIM, 2 * RIM];
  if (!points.length) return whole;
  const [x, y] = [0, 1].map(
    (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length,
  );
  const radius =
    CLOSE_UP_MARGIN + Math.max(...points.map(([px, py]) => Math.hypot(px - x, py - y)));
  return radius < RIM ? [x - radius, y - radius, 2 * radius, 2 * radius] : whole;
}

export function Board({ darts = [], targets = [], owners, closeUp = [], onTap, children }) {
  const beds = useMemo(() => html`<${Beds} of=${numbers} />`, []);
  const lit = targets.map(({ segment }) => partsOf(segment)[1]);
  const aims = targets.map(({ segment, purpose }) => `${spoken(segment)} to ${purpose}`);
  return html`<svg
    class="board ${targets.length || closeUp.length ? "has-targets" : ""}"
    viewBox=${viewOf(onTap ? [] : closeUp).join(" ")}
    role="img"
    aria-label="Dartboard. ${aims.length ? `Aim at ${aims.join(", ").replace(/_/g, " ")}.` : ""}"
    onClick=${onTap}
  >
    <circle class="rim" data-segment="MISS" r=${RIM} />
    ${beds}
    <g class="marks">
      <${Numbers} of=${numbers} owners=${owners} lit=${lit} />
      ${targets.map((target, place) => html`<${Target} ...${target} isBest=${!place} />`)}
      ${children}
      ${darts.map((dart, place) => {
        const [x, y] = placeOf(dart) ?? [];
        return (
          x !== undefined &&
          html`<g key=${dart.n} transform="translate(${x} ${y})" class="dart side-${dart.side}">
            <circle r="10" /><text>${dart.mark ?? place + 1}</text>
          </g>`
        );
      })}
    </g>
  </svg>`;
}
