import { isEntered } from "../state.js";
import { html, useEffect, useState } from "../view.js";
import { label, short } from "../words.js";
import { Meter, Notes, Rows } from "./sides.js";

export const facts = ({ options }) => [
  options.format !== "classic" && label(options.format),
  `First to ${options.to}`,
];

export const latestDarts = ({ detail }) => detail.darts.filter((dart) => dart.segment).slice(-3);

export function outcome(state) {
  const seconds = state.phase !== "finished" && state.detail.shot_clock;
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

export function Panel({ state }) {
  const { detail, options, sides } = state;
  const under = (side, index) => html`
    <${Meter} value=${side.score} of=${options.to} />
    <div class="tally">
      ${detail.darts
        .filter((dart) => dart.side === index)
        .map(
          ({ points, lie, segment }) =>
            html`<span class="pop ${points ? "" : "is-dead"}">
              <b>${points}</b
              ><small
                >${label(lie.map((word) => (word === "on" ? "stacked" : word))) || (segment && short(segment))}</small
              >
            </span>`,
        )}
      <span class="sum"><b>${side.detail.round_points}</b><small>Round</small></span>
    </div>
  `;
  const notes = [
    detail.marker && isEntered(state) && `${detail.marker} places the Marker`,
    detail.extra_rule && `Extra rule: ${detail.extra_rule}`,
    detail.instant_win && "Instant Win attempt",
    detail.rethrow.length && `Throw again: ${detail.rethrow.map((n) => sides[n].name).join(", ")}`,
  ];
  return html`<${Rows} state=${state} under=${under} /> <${Notes} of=${notes} />`;
}
