import { isEntered } from "../state.js";
import { html } from "../view.js";
import { ordinal } from "../words.js";
import { Field } from "./football/field.js";
import { Pips, Rows } from "./sides.js";

export { Entry } from "./football/entry.js";

const PLAYS = {
  toss: "Toss",
  fumble: "Loose ball",
  punt: "Punt",
  field_goal: "Field goal",
  pat: "Extra point",
  two_point: "Two-point try",
};

export const hasNoRounds = true;

export const facts = ({ detail: { quarter } }) => [
  quarter > 4 ? "Overtime" : `${ordinal(quarter)} quarter`,
];

export const latestDarts = ({ turn }) => turn.darts.slice(-3);

export const onBoard = (state) => ({
  darts: latestDarts(state).map((dart) => ({ ...dart, side: state.turn.side })),
});

// The actions that share a place are never legal together.
export const actionPlaces = () => [
  ["defer", "punt", "timeout"],
  ["field_goal", "two_point"],
  ["fumble"],
];

// A drive has no total, and the recap says what the last dart did.
export const outcome = () => "";

/** Returns what the next dart is for, and the distance that goes with it. */
function nextPlay({ phase, detail: { play, down, kick, to_go: toGo } }) {
  if (phase === "finished") return ["Full time"];
  const distance = toGo ? `${toGo} yards to go` : "on the goal line";
  if (play === "down") return [`${ordinal(down)} down`, distance];
  return [PLAYS[play], kick ? `${kick}-yard kick` : play === "punt" && distance];
}

export function Panel({ state, legend }) {
  const { clock } = state.detail;
  const [play, distance] = nextPlay(state);
  const under = ({ detail }) =>
    html`<div class="chips">
      <span>Timeouts</span><${Pips} count=${detail.timeouts} of=${3} what="timeouts" />
    </div>`;
  return html`<${Rows} state=${state} under=${under} />
    <${Field} state=${state} legend=${legend} height=${isEntered(state) ? 20 : 26} />
    <div class="situation">
      <p><b>${play}</b> ${distance}</p>
      <p class="clock">
        <${Pips} count=${clock} of=${state.options.clock} shape="bar" what="clock steps" />
        Clock <b>${clock}</b>
      </p>
    </div>`;
}
