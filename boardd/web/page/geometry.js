// Where things are on the drawn board, in mm from the bull. As in SVG, y is down.

import { partsOf } from "./words.js";

const RING_NAMES = {
  DB: "inner_bull",
  SB: "outer_bull",
  SI: "inner_single",
  T: "triple",
  SO: "outer_single",
  D: "double",
};
const WEDGE = Math.PI / 10;

export const RIM = 238;
export const numbers = [];
/** The inner and outer radius of each ring. */
export const rings = {};

export function learnBoard(board) {
  numbers.splice(0, Infinity, ...board.numbers);
  let inside = 0;
  for (const [ring, name] of Object.entries(RING_NAMES)) {
    rings[ring] = [inside, board.rings[name]];
    inside = board.rings[name];
  }
  rings.S = rings.SO;
  rings.MISS = [inside + 12, RIM - 10];
}

export const angleOf = (number) => numbers.indexOf(number) * WEDGE;

export const polar = (radius, angle) => [radius * Math.sin(angle), -radius * Math.cos(angle)];

export function numberAt([x, y]) {
  return numbers[(Math.round(Math.atan2(x, -y) / WEDGE) + 20) % 20];
}

export const bedsOf = (number) => ["SI", "T", "SO", "D"].map((ring) => ring + number);

/** Returns the drawn beds that a segment stands for: `S20` is both singles. */
export function drawnBeds(segment) {
  const [ring, number] = partsOf(segment);
  return ring === "S" ? [`SI${number}`, `SO${number}`] : [segment];
}

function wedgePath(number, inside, outside) {
  const [from, to] = [-0.5, 0.5].map((half) => angleOf(number) + half * WEDGE);
  const arc = (radius, sweep, end) => `A${radius},${radius} 0 0 ${sweep} ${polar(radius, end)}`;
  return `M${polar(inside, from)}L${polar(outside, from)}${arc(outside, 1, to)}L${polar(inside, to)}${arc(inside, 0, from)}Z`;
}

export function pathOf(segment) {
  const [ring, number] = partsOf(segment);
  // A miss is drawn at the very edge, clear of the numbers.
  const [inside, outside] = ring === "MISS" ? [RIM - 7, RIM] : rings[ring];
  if (number) return wedgePath(number, inside, outside);
  const circle = (r) => `M0,${-r}A${r},${r} 0 0 0 0,${r}A${r},${r} 0 0 0 0,${-r}Z`;
  return circle(outside) + circle(inside);
}

/** Returns where to draw a dart, or null for a miss with no position. */
export function placeOf({ segment, x, y, n }) {
  const [ring, number] = partsOf(segment);
  if (x !== undefined) {
    // A steel board is smaller than the drawn one, so the bed decides over the distance.
    const [inside, outside] = ring === "S" ? [rings.SI[0], rings.SO[1]] : rings[ring];
    return polar(Math.min(Math.max(Math.hypot(x, y), inside), outside), Math.atan2(x, y));
  }
  if (segment === "MISS") return null;
  // Darts with no position are spread out, so that three in a bed look like three.
  const [inside, outside] = rings[ring];
  const [along, across] = [Math.sin(n * 2.1), Math.cos(n * 2.1)];
  if (!number) return polar((inside + outside) / 2, n * 2.1);
  const radius = (inside + outside) / 2 + along * 0.22 * (outside - inside);
  return polar(radius, angleOf(number) + across * 0.3 * WEDGE);
}

/** Returns the corners of the convex hull, in order. */
export function hullOf(points) {
  const sorted = [...points].sort(([ax, ay], [bx, by]) => ax - bx || ay - by);
  const turnsLeft = ([ax, ay], [bx, by], [cx, cy]) => (bx - ax) * (cy - ay) > (by - ay) * (cx - ax);
  return [sorted, [...sorted].reverse()].flatMap((run) => {
    const chain = [];
    for (const point of run) {
      while (chain.length > 1 && !turnsLeft(...chain.slice(-2), point)) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  });
}
