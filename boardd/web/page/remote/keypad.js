// Entering a dart without the drawn board: for a keyboard, a screen reader or a correction.

import { Choice } from "../choice.js";
import { html, useState } from "../view.js";
import { short } from "../words.js";

// A plain single may be in either ring. Games that measure, such as GG, do better when told which.
const RINGS = { S: "Single", SI: "Inner", SO: "Outer", D: "Double", T: "Treble" };
const NUMBERS = Array.from({ length: 20 }, (_, place) => place + 1);

export function Keypad({ options, onDart }) {
  const [ring, setRing] = useState("S");
  const key = (segment, text) =>
    html`<button onClick=${() => (setRing("S"), onDart({ segment }))}>${text}</button>`;
  return html`<div class="keypad" role="group" aria-label="Keypad">
    ${NUMBERS.map((number) => key(ring + number, ring.replace(/^S[IO]?/, "") + number))}
    <div class="rings">
      ${Object.entries(RINGS).map(
        ([letter, name]) =>
          html`<${Choice} isChosen=${ring === letter} onClick=${() => setRing(letter)}>
            ${name}
          <//>`,
      )}
      ${key("SB", short("SB", options))} ${key("DB", "Bull")}
    </div>
  </div>`;
}
