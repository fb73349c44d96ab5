import { Fit } from "../fit.js";
import { hullOf, placeOf } from "../geometry.js";
import { sideUp } from "../state.js";
import { classes, html } from "../view.js";
import { figure, label } from "../words.js";
import { Meter, Rows } from "./sides.js";

export { Entry } from "./gg-entry.js";

const POSITIONS = { first: "First", contention: "In contention", last: "Last" };
// These stand for the power-ups where there is no room for their names.
const SIGNS = { round_half: "R½", total_half: "T½", rethrow: "RT", remove: "−1", times_two: "×2" };

export const facts = ({ detail }) => [`Out at ${figure(detail.wall)}″`];

export const actionPlaces = () => [["measure", "declare"], ["use"], ["lock"]];

/** Shows what the turn does to the total, which falls under Total ½. */
export const outcome = ({ detail: { change } }) =>
  change === null ? "" : `${change < 0 ? "−" : "+"}${figure(Math.abs(change))}″`;

export function onBoard({ turn, phase }) {
  // A game ends with a loser's turn, and those darts would be taken for the winner's.
  if (phase === "finished") return { darts: [] };
  const corners = hullOf(turn.darts.map(placeOf).filter(Boolean));
  const string = html`<polygon class="string" points=${corners.join(" ")} />`;
  return { children: string, closeUp: turn.darts_left ? [] : corners };
}

function heldBy({ rank, detail }) {
  const held = new Set([...detail.power_ups, detail.free_rethrow && "rethrow"]);
  return rank === null ? Object.keys(SIGNS).filter((name) => held.has(name)) : [];
}

function PowerUp({ name, count = 1 }) {
  const times = count > 1 ? `${count} ` : "";
  return html`<em class="tag power-up">
    <span class="in-full">${times}${label(name)}</span>
    <span class="in-short" aria-hidden="true">${times}${SIGNS[name]}</span>
  </em>`;
}

/** Says what the thrower's power-ups do or, if there are none, how some are earned. */
function Guide({ state, effects }) {
  const held = heldBy(state.sides[sideUp(state)]);
  const lines = held.map(
    (name) => html`<p><${PowerUp} name=${name} /><b>${label(name)}:</b> ${effects[name]}</p>`,
  );
  const basics = html`<p>The shortest string is best, and the last one in wins.</p>
    <p>A dart left off the board costs ${figure(state.options.off_board_penalty)}″.</p>
    <p>Six in one number, six in the bull and falling behind earn power-ups.</p>`;
  return html`<${Fit} class=${classes("guide", { "are-many": held.length > 3 })} text=${held.join()}
    >${held.length ? lines : basics}<//
  >`;
}

export function Panel({ state, legend }) {
  const { detail, phase, turn } = state;
  function under(side, index) {
    const { position, power_ups, free_rethrow } = side.detail;
    const isDue = phase === "deciding" && index === turn.side && detail.change !== null;
    const putsOut = isDue && side.score + detail.change >= detail.wall;
    const rethrows = power_ups.includes("rethrow") + free_rethrow;
    const held = heldBy(side);
    const standing = `${POSITIONS[position]} · ${figure(detail.wall - side.score)}″ left`;
    return html`
      <p class="to-wall"><${Meter} value=${side.score} of=${detail.wall} /><i class="wall" /></p>
      <${Fit}
        class=${classes("holdings", { "are-many": held.length > 2, "is-over": side.rank !== null })}
        text=${[putsOut, standing, held].join()}
      >
        ${putsOut && html`<em class="tag is-warning">Out if locked</em>`}
        ${!putsOut && side.rank === null && html`<span class="position">${standing}</span>`}
        ${held.map(
          (name) => html`<${PowerUp} name=${name} count=${name === "rethrow" ? rethrows : 1} />`,
        )}
      <//>
    `;
  }
  return html`<${Rows} state=${state} under=${under} />
    ${legend && phase !== "finished" && html`<${Guide} state=${state} effects=${legend.effects} />`}`;
}
