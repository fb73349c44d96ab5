// The drawn board, with its darts, its zones and its lit targets.

import { RIM, angleOf, bedsOf, drawnBeds, numbers, pathOf, placeOf, polar } from "./geometry.js";
import { classes, html, useMemo } from "./view.js";
import { partsOf, spoken } from "./words.js";
import { Zones } from "./zones.js";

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

function Target({ segment, isBest }) {
  const outline = drawnBeds(segment).map(pathOf).join("");
  return html`<path class=${classes("aim", { "is-best": isBest })} d=${outline} />`;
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

export function Board({ darts = [], targets = [], zones, owners, closeUp = [], onTap, children }) {
  const beds = useMemo(() => html`<${Beds} of=${numbers} />`, []);
  // Most darts leave the zones as they were.
  const zoned = useMemo(() => zones && html`<${Zones} zones=${zones} />`, [JSON.stringify(zones)]);
  // Zones say what every bed does, so among them only the best target is picked out.
  const shown = zones ? targets.slice(0, 1) : targets;
  const lit = shown.map(({ segment }) => partsOf(segment)[1]);
  const aims = targets.map(({ segment, purpose }) => `${spoken(segment)} to ${purpose}`);
  const looks = { "has-zones": zones, "has-targets": !zones && (shown.length || closeUp.length) };
  return html`<svg
    class=${classes("board", looks)}
    viewBox=${viewOf(onTap ? [] : closeUp).join(" ")}
    role="img"
    aria-label="Dartboard. ${aims.length ? `Aim at ${aims.join(", ").replace(/_/g, " ")}.` : ""}"
    onClick=${onTap}
  >
    <circle class="rim" data-segment="MISS" r=${RIM} />
    ${beds}
    <g class="marks">
      ${zoned}
      <${Numbers} of=${numbers} owners=${owners} lit=${lit} />
      ${shown.map((target, place) => html`<${Target} ...${target} isBest=${!place} />`)} ${children}
      ${darts.map((dart, place) => {
        const [x, y] = placeOf(dart) || [];
        return (
          x !== undefined &&
          html`<g key=${dart.n} transform="translate(${x} ${y})" class="dart side-${dart.side}">
            <circle r="10" /><text>${"mark" in dart ? dart.mark : place + 1}</text>
          </g>`
        );
      })}
    </g>
  </svg>`;
}
