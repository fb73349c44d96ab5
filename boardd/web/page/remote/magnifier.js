// Confirmation Mode magnifies the tapped number, its two neighbours and the bull, for a second tap.

import { Beds, Numbers, tapped } from "../board.js";
import { RIM, angleOf, neighbourhood, numberAt, pathOf, polar, rings } from "../geometry.js";
import { html } from "../view.js";
import { spoken } from "../words.js";
import { Modal } from "./sheet.js";

const MAGNIFICATION = 1.5;
const HALF_SPAN = (1.5 * Math.PI) / 10;

function boxAround(number) {
  const bull = rings.SB[1] + 6;
  const arc = [-1, -0.5, 0, 0.5, 1].map((part) => polar(RIM, angleOf(number) + part * HALF_SPAN));
  const [xs, ys] = [0, 1].map((axis) => [-bull, bull, ...arc.map((point) => point[axis])]);
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return [x, y, Math.max(...xs) - x, Math.max(...ys) - y];
}

export function Magnifier({ tap, pixelsPerMm, onDart, onClose }) {
  const number = numberAt([tap.x, -tap.y]);
  const box = boxAround(number);
  const [width, height] = box.slice(2).map((mm) => mm * pixelsPerMm * MAGNIFICATION);
  const onClick = (event) => {
    const dart = tapped(event);
    if (dart.segment) onDart(dart);
    onClose();
  };
  return html`<${Modal} class="magnifier" aria-label="Confirm the dart" onClose=${onClose}>
    <svg class="board" viewBox=${box.join(" ")} width=${width} height=${height} onClick=${onClick}>
      <${Beds} of=${neighbourhood(number)} />
      <g class="marks">
        <${Numbers} of=${neighbourhood(number)} />
        <path class="chosen" d=${pathOf(tap.segment)} />
      </g>
    </svg>
    <button onClick=${() => (onDart(tap), onClose())}>Confirm ${spoken(tap.segment)}</button>
  <//>`;
}
