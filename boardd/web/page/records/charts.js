// Draws a trend and two heat maps. Hotter is always brighter, so they can be read without colour.

import { Numbers } from "../board.js";
import { RIM, bedsOf, numbers, pathOf, rings } from "../geometry.js";
import { html } from "../view.js";
import { partsOf, spoken } from "../words.js";

const heat = (share) => `hsl(${260 + 150 * share} ${40 + 60 * share}% ${10 + 62 * share}%)`;

function Face({ description, children }) {
  return html`<svg
    class="board"
    viewBox="${-RIM} ${-RIM} ${2 * RIM} ${2 * RIM}"
    role="img"
    aria-label=${description}
  >
    <circle class="rim" r=${RIM} />
    ${children}
    <${Numbers} of=${numbers} />
  </svg>`;
}

const everyBed = () => [...numbers.flatMap(bedsOf), "SB", "DB"];

export function BedMap({ beds }) {
  const hitsIn = (bed) => {
    const [ring, number] = partsOf(bed);
    // Some boards do not say which single it was.
    return (beds[bed] ?? 0) + (ring === "SI" || ring === "SO" ? (beds[`S${number}`] ?? 0) / 2 : 0);
  };
  const [top] = everyBed().sort((a, b) => hitsIn(b) - hitsIn(a));
  return html`<${Face} description="Beds by how often they were hit. The ${spoken(top)} leads.">
    ${everyBed().map(
      (bed) =>
        html`<path
          class="bed"
          d=${pathOf(bed)}
          fill=${heat(Math.sqrt(hitsIn(bed) / (hitsIn(top) || 1)))}
        >
          <title>${spoken(bed)}: ${hitsIn(bed)}</title>
        </path>`,
    )}
  <//>`;
}

export function ScoreMap({ heat: { mm, points }, aim }) {
  const edge = rings.D[1];
  const cells = points
    .flatMap((row, up) => row.map((value, across) => [across * mm - edge, edge - up * mm, value]))
    .filter(([x, y]) => Math.hypot(x, y) < edge);
  const low = Math.min(...cells.map(([, , value]) => value));
  const share = (value) => ((value - low) / (aim.points - low || 1)) ** 2;
  return html`<${Face}
    description="The score to expect from each aim. The best is at the ${spoken(aim.segment)}."
  >
    <g shape-rendering="crispEdges">
      ${cells.map(([x, y, value]) => html`<rect x=${x - mm / 2} y=${y - mm / 2} width=${mm} height=${mm} fill=${heat(share(value))} />`)}
    </g>
    <path class="wires" d=${everyBed().map(pathOf).join("")} />
    <circle class="best-aim" cx=${aim.x} cy=${-aim.y} r="9" />
  <//>`;
}

export function Trend({ name, figures }) {
  const [low, high] = [Math.min(...figures), Math.max(...figures)];
  const points = figures.map((value, game) => [
    36 + (260 * game) / (figures.length - 1),
    72 - (64 * (value - low)) / (high - low || 1),
  ]);
  return html`<svg
    class="trend"
    viewBox="0 -16 300 96"
    role="img"
    aria-label="${name} went from ${figures[0]} to ${figures[figures.length - 1]} in ${figures.length} games"
  >
    <text x="16" y="8">${+high.toFixed(1)}</text>
    <text x="150" y="-8">${name}, game by game</text>
    <text x="16" y="72">${+low.toFixed(1)}</text>
    <polyline points=${points.join(" ")} />
  </svg>`;
}
