// Giving up the leg or the match, after a question.

import { hasLeft, hasSideLeft, isLegOver } from "../state.js";
import { html, useState } from "../view.js";
import { capital } from "../words.js";
import { Help } from "./help.js";

function Offers({ state, send }) {
  const [asked, setAsked] = useState(null);
  const { sides, options, medley } = state;
  const units = medley || options.legs > 1 || options.sets > 1 ? ["leg", "match"] : ["match"];
  const leg = isLegOver(state) ? "next leg" : "leg";
  const unitOf = (what) => `the ${what === "leg" ? leg : what}`;
  if (asked) {
    const { side, what } = asked;
    const player = side.players.find((name) => !hasLeft(state, name));
    return html`<div class="concede">
      <p role="alert">Does <b>${side.name}</b> give up ${unitOf(what)}?</p>
      <button class="main" onClick=${() => send({ type: "concede", player, what })}>
        Yes, concede ${unitOf(what)}
      </button>
      <button onClick=${() => setAsked(null)}>No, play on</button>
    </div>`;
  }
  const row = (side, index) =>
    html`<div class="player side-${index}">
      <b>${side.name}</b>
      ${units.map(
        (what) =>
          html`<button
            aria-label="${side.name} concedes ${unitOf(what)}"
            onClick=${() => setAsked({ side, what })}
          >
            ${capital(unitOf(what))}
          </button>`,
      )}
    </div>`;
  return html`<div class="players field">
    <${Help} text="Who gives up, and what? Any other sides play on for it. Undo takes it back." />
    ${sides.map((side, index) => !hasSideLeft(state, index) && row(side, index))}
  </div>`;
}

/** A question is dropped when its leg ends, or Yes would give up the next one. */
export function Concede({ state, send }) {
  const key = [state.game_id, ...state.sides.map(({ legs, sets }) => [legs, sets])].join();
  return html`<${Offers} key=${key} state=${state} send=${send} />`;
}
