// Confirmation Mode magnifies the tapped number, its two neighbours and the bull, for a second tap.
// They are cut out of the game's own board, so they show whatever it shows.

import { tapped } from "../board.js";
import { RIM, angleOf, numberAt, pathOf, polar, rings } from "../geometry.js";
import { GameBoard } from "../scoreboard/game.js";
import { html } from "../view.js";
import { spoken } from "../words.js";
import { Modal } from "./sheet.js";

const MAGNIFICATION = 1.5;
const HALF_SPAN = (1.5 * Math.PI) / 10;
const ARC_STEPS = 24;

/** Returns the corners, in mm, of three wedges together with the bull. */
function outlineAround(number) {
  const arc = (radius, from, to) =>
    Array.from({ length: ARC_STEPS + 1 }, (_, step) =>
      polar(radius, angleOf(number) + from + ((to - from) * step) / ARC_STEPS),
    );
  const bull = arc(rings.SB[1], HALF_SPAN, 2 * Math.PI - HALF_SPAN);
  return [...arc(RIM, -HALF_SPAN, HALF_SPAN), ...bull];
}

/** Returns the style that shows only `outline` of a board, at `scale` pixels to the millimetre. */
function cutOut(outline, scale) {
  const [xs, ys] = [0, 1].map((axis) => outline.map((point) => (point[axis] + RIM) * scale));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return {
    width: `${Math.max(...xs) - left}px`,
    height: `${Math.max(...ys) - top}px`,
    clipPath: `polygon(${xs.map((x, place) => `${x - left}px ${ys[place] - top}px`)})`,
    "--size": `${2 * RIM * scale}px`,
    "--left": `${-left}px`,
    "--top": `${-top}px`,
  };
}

export function Magnifier({ state, tap, pixelsPerMm, onDart, onClose }) {
  const outline = outlineAround(numberAt([tap.x, -tap.y]));
  const confirm = (dart) => (dart.segment && onDart(dart), onClose());
  return html`<${Modal} class="magnifier" aria-label="Confirm the dart" onClose=${onClose}>
    <div class="lens" style=${cutOut(outline, pixelsPerMm * MAGNIFICATION)}>
      <${GameBoard} state=${state} onTap=${(event) => confirm(tapped(event))} />
      <svg class="marks" viewBox="${-RIM} ${-RIM} ${2 * RIM} ${2 * RIM}">
        <path class="chosen" d=${pathOf(tap.segment)} />
      </svg>
    </div>
    <div class="choices">
      <button onClick=${onClose}>Cancel</button>
      <button class="main" onClick=${() => confirm(tap)}>Confirm ${spoken(tap.segment)}</button>
    </div>
  <//>`;
}
