// The screen for a TV, and the parts of it that the remote shows too.

import { goTo } from "../access.js";
import { Board } from "../board.js";
import { pictureOf } from "../pictures/index.js";
import { html, useKept } from "../view.js";
import { label } from "../words.js";
import { Alerts } from "./alerts.js";
import { Moments, canSpeak, say } from "./moments.js";
import { Turn } from "./turn.js";

export const titleOf = (games, name) => games[name]?.title ?? name;

export function Heading({ state, games }) {
  if (!state.game) return html`<h1>No game</h1>`;
  const { options } = state;
  const picture = pictureOf(state);
  const limit = options.round_limit ? ` of ${options.round_limit}` : "";
  const facts = [
    ...(picture.facts?.(state) ?? []),
    ...["set", "leg"]
      .filter((unit) => options[`${unit}s`] > 1)
      .map((unit) => `${label(unit)} ${state[unit]}, first to ${options[`${unit}s`]}`),
    !picture.hasNoRounds && `Round ${state.round}${limit}`,
  ];
  return html`<h1>${picture.title?.(state) ?? titleOf(games, state.game)}</h1>
    <p class="facts">${facts.filter(Boolean).join(" · ")}</p>`;
}

export function Picture({ state, games }) {
  const { Panel } = pictureOf(state);
  return html`<section
    class="picture sides-${state.sides.length} ${state.sides.length > 4 ? "is-crowded" : ""}"
    data-game=${state.game}
    aria-label="Scores"
  >
    <${Panel} state=${state} legend=${games[state.game]?.legend} />
  </section>`;
}

export function GameBoard({ state, onTap }) {
  const darts = state.turn?.darts.map((dart) => ({ ...dart, side: state.turn.side }));
  const more = state.game ? pictureOf(state).onBoard?.(state) : {};
  return html`<${Board} darts=${darts} targets=${state.targets} onTap=${onTap} ...${more} />`;
}

export function GameTurn({ state, onDart }) {
  const picture = pictureOf(state);
  const own = { outcome: picture.outcome?.(state), latest: picture.latestDarts?.(state) };
  return html`<${Turn} state=${state} ...${own} onDart=${onDart} />`;
}

export function CallerSwitch({ isOn, setOn }) {
  const toggle = () => {
    setOn(!isOn);
    // Browsers speak only once a tap has asked them to.
    if (!isOn) say("Game on");
  };
  return canSpeak && html`<button aria-pressed=${isOn} onClick=${toggle}>Caller</button>`;
}

export function Scoreboard(page) {
  const { state, board, session } = page;
  const [hasCaller, setCaller] = useKept("caller", false);
  return html`<div class="tv ${page.isLost ? "is-lost" : ""}">
    <${Alerts} ...${page} />
    <header>
      <${Heading} ...${page} />
      <nav>
        <button onClick=${() => goTo({ view: "records" })}>Records</button>
        <${CallerSwitch} isOn=${hasCaller} setOn=${setCaller} />
        ${
          session.role === "control" &&
          html`<button onClick=${() => goTo({ view: "remote" })}>Remote</button>`
        }
      </nav>
      <p class="place">${board}</p>
    </header>
    <main>
      ${
        state.game
          ? html`<${Picture} ...${page} />`
          : html`<p class="welcome"><b>Ready to play</b> Start a game from a phone.</p>`
      }
      ${state.options.input !== "entered" && html`<${GameBoard} state=${state} />`}
    </main>
    ${state.game && html`<${GameTurn} state=${state} />`}
    <${Moments} ...${page} hasCaller=${hasCaller} />
  </div>`;
}
