// Draws what each bed would do. Zones of one meaning share a mark, which the key explains.

import { Fit } from "./fit.js";
import { angleOf, drawnBeds, numbers, pathOf, polar, rings } from "./geometry.js";
import { html } from "./view.js";
import { partsOf } from "./words.js";

const TINTS = 5;
// A number's mark goes in the roomiest of its beds.
const BY_ROOM = ["SO", "SI", "D", "T", "DB", "SB"];

const SIZES = { SI: "is-small", D: "is-small", T: "is-small", DB: "is-tiny", SB: "is-tiny" };

const meansTheSame = (a, b) => a.effect === b.effect && a.label === b.label;

/** Returns a short mark that is not yet `taken`: the label's number, or its first letters. */
function markFor(label, taken) {
  const letters = [...label];
  const initials = label.split(" ").map(([first]) => first);
  const marks = [
    ...(label.match(/\d+/) || []),
    letters[0],
    initials.length > 1 && initials.slice(0, 2).join("").toUpperCase(),
    ...letters.slice(1).map((letter) => letters[0] + letter.trim()),
  ];
  return marks.find((mark) => mark && !taken.includes(mark)) || `#${taken.length + 1}`;
}

/** Returns each different effect and label, with its mark and the class that colours it. */
function meaningsOf(zones) {
  const meanings = [];
  const harms = new Set(zones.filter(({ effect }) => effect === "harm").map(({ label }) => label));
  for (const zone of zones) {
    if (meanings.some((meaning) => meansTheSame(meaning, zone))) continue;
    // Stripes alone tell a single kind of harm, and show better with nothing over them.
    const isOnlyHarm = zone.effect === "harm" && harms.size === 1;
    const mark = isOnlyHarm
      ? ""
      : markFor(
          zone.label,
          meanings.map(({ mark }) => mark),
        );
    const isShared = zones.some((other) => meansTheSame(other, zone) && other.side !== zone.side);
    const tint = isShared ? "" : tintOf(zone, `tint-${meanings.length % TINTS}`);
    meanings.push({ ...zone, mark, tint });
  }
  return meanings;
}

const tintOf = ({ side }, otherwise) => (side === undefined ? otherwise : `side-${side}`);

function Marks({ beds, mark }) {
  const parts = beds.filter((bed) => bed !== "MISS").map(partsOf);
  const covered = [...new Set(parts.map(([, number]) => number))];
  // A zone that goes right round the board needs only a few marks.
  const isMarked = (number) =>
    covered.length < numbers.length || !number || numbers.indexOf(number) % 5 === 0;
  return covered.filter(isMarked).map((number) => {
    const ring = BY_ROOM.find((ring) => parts.some(([r, n]) => r === ring && n === number));
    const [inside, outside] = rings[ring];
    const radius = ring === "DB" ? 0 : inside + (outside - inside) * (ring === "SI" ? 0.7 : 0.5);
    const [x, y] = polar(radius, number ? angleOf(number) : 0);
    return html`<text class=${SIZES[ring]} x=${x} y=${y}>${mark}</text>`;
  });
}

export function Zones({ zones }) {
  const meanings = meaningsOf(zones);
  const drawn = zones.map((zone) => {
    const { mark, tint } = meanings.find((meaning) => meansTheSame(meaning, zone));
    const beds = [...new Set(zone.segments.flatMap(drawnBeds))];
    return { ...zone, mark, beds, looks: `zone is-${zone.effect} ${tintOf(zone, tint)}` };
  });
  return html`
    <pattern
      id="stripes"
      class="stripes"
      width="10"
      height="10"
      patternUnits="userSpaceOnUse"
      patternTransform="rotate(45)"
    >
      <rect width="10" height="10" /><path d="M5,0v10" />
    </pattern>
    ${drawn.map(
      ({ looks, label, beds }) =>
        html`<g class=${looks} data-label=${label}>
          <path fill="url(#stripes)" d=${beds.map(pathOf).join("")} />
        </g>`,
    )}
    ${drawn.map((zone) => zone.mark && html`<g class=${zone.looks}><${Marks} ...${zone} /></g>`)}
  `;
}

export function Key({ zones }) {
  const meanings = meaningsOf(zones);
  const text = meanings.map(({ label }) => label).join();
  return html`<${Fit} class="key" text=${text} role="group" aria-label="What the beds do">
    ${meanings.map(
      ({ effect, tint, mark, label }) =>
        html`<span class="meaning is-${effect} ${tint}"><b>${mark || "\u00a0"}</b> ${label}</span>`,
    )}
  <//>`;
}
