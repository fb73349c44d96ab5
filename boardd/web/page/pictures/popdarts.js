import { Fit } from "../fit.js";
import { isEntered } from "../state.js";
import { html, useEffect, useState } from "../view.js";
import { label, short } from "../words.js";
import { shotsOf } from "./popdarts/shots.js";
import { Meter, Rows } from "./sides.js";

export const facts = ({ options }) => [
  options.format !== "classic" && label(options.format),
  `First to ${options.to}`,
];

export const latestDarts = ({ detail }) => detail.darts.filter((dart) => dart.segment).slice(-3);

export function actionPlaces(state) {
  const { format } = state.options;
  if (format !== "apl") return [[format === "classic" ? "extra_rule" : "instant_win"], ["toss"]];
  const ofTheRound = isEntered(state) ? ["tied_closest", "nullify"] : ["nullify"];
  const faults = ["shot_clock", "timeout", "box_fault", "outside_box", ...ofTheRound];
  return [["toss", "toss_choice"], ...faults.map((name) => [name])];
}

export const actionNote = ({ detail }) => detail.extra_rule && `Extra rule: ${detail.extra_rule}`;

export function outcome(state) {
  const seconds = ["throwing", "deciding"].includes(state.phase) && state.detail.shot_clock;
  return seconds ? html`<${ShotClock} seconds=${seconds} state=${state} />` : "";
}

export const onBoard = ({ detail, sides }) => ({
  darts: detail.darts
    .filter((dart) => dart.segment)
    .map((dart) => ({ ...dart, mark: [...sides[dart.side].name][0] })),
});

/** The shot clock only counts down. When it runs out, the players call the fault themselves. */
function ShotClock({ seconds, state }) {
  const [left, setLeft] = useState(seconds);
  const [restarts, setRestarts] = useState(0);
  useEffect(() => {
    setLeft(seconds);
    // With entered rounds, only the players know when a dart is due.
    if (state.phase !== "throwing" && !restarts) return undefined;
    const timer = setInterval(() => setLeft((left) => Math.max(0, left - 1)), 1000);
    return () => clearInterval(timer);
  }, [state.seq, restarts]);
  useEffect(() => setRestarts(0), [state.seq]);
  return html`<button
    class="shot-clock ${left ? "" : "is-over"}"
    aria-label="Shot clock, ${left} seconds. Start it again"
    onClick=${() => setRestarts(restarts + 1)}
  >
    <small>Shot clock</small> <b>${left}</b>
  </button>`;
}

function Dart({ points, lie, segment }) {
  // A dart on top of the Marker is the closest too, but earns nothing by that.
  const shots = lie.includes("on_top") ? ["on_top"] : lie;
  const words = label(shots.map((word) => (word === "on" ? "stacked" : word)));
  return html`<span class="pop ${points ? "" : "is-dead"}">
    <b>${points}</b><small>${segment === "MISS" || !words ? short(segment || "") : words}</small>
  </span>`;
}

/** A side's darts of this round, and a blank for each that it has still to throw. */
function Tally({ state: { detail, sides }, index }) {
  const { darts_left, round_points } = sides[index].detail;
  const blanks = Array.from({ length: detail.is_scored ? 0 : darts_left });
  return html`<div class="tally">
    ${detail.darts.filter(({ side }) => side === index).map(Dart)}
    ${blanks.map(() => html`<span class="pop is-blank"><b /><small /></span>`)}
    <span class="sum"><b>${round_points}</b><small>Round</small></span>
  </div>`;
}

/** With no board to draw, there is room to say what each shot is worth. */
function Shots({ action }) {
  return html`<ul class="shot-values">
    ${shotsOf(action).map(({ title, help }) => html`<li><b>${title}</b> <span>${help}</span></li>`)}
  </ul>`;
}

export function Panel({ state }) {
  const { detail, options, actions } = state;
  const entry = actions.find(({ name }) => name === "score_round");
  // An entered round begins as the last is scored, and the recap gives that one's result.
  const hasFaults = !detail.is_scored && state.sides.some((side) => side.detail.round_points);
  const under = (side, index) => html`
    <${Meter} value=${side.score} of=${options.to} />
    ${(!entry || hasFaults) && html`<${Tally} state=${state} index=${index} />`}
  `;
  return html`${entry && html`<${Shots} action=${entry} />`}
    <${Rows} state=${state} under=${under} />
    ${detail.extra_rule && html`<${Fit} class="extra-rule" text=${actionNote(state)} />`}`;
}
