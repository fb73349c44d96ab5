// Steps through a past game, using the same pictures as a live one.

import { fetchJson, goTo } from "../access.js";
import { GameBoard, GameTurn, Heading, Picture } from "../scoreboard/game.js";
import { html, useEffect, useState } from "../view.js";
import { capital, plainText } from "../words.js";
import { Legs } from "./results.js";

const STEP_MS = 900;

export function Replay({ games, board, gameId }) {
  const [{ states, more, partial, legs = [], error }, setLoaded] = useState({
    states: [],
    more: true,
  });
  const [step, setStep] = useState(0);
  const [isPlaying, setPlaying] = useState(false);
  const isAtTheEnd = step >= states.length - 1;
  useEffect(() => {
    if (!more || !isAtTheEnd) return;
    fetchJson(
      `api/replay?${new URLSearchParams({ board, game_id: gameId, since: states.length })}`,
    ).then(
      (page) => setLoaded({ ...page, states: [...states, ...page.states] }),
      (error) => setLoaded({ states, error }),
    );
  }, [isAtTheEnd, states]);
  useEffect(() => {
    const timer = isPlaying && !isAtTheEnd && setTimeout(() => setStep(step + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, step, isAtTheEnd]);

  const state = states[step];
  const close = html`<button onClick=${() => goTo({ replay: "" })}>Close</button>`;
  if (!state)
    return html`<main class="notice">
      <h1>
        ${error ? capital(plainText(error.message)) : more ? "Loading…" : "There is nothing to replay."}
      </h1>
      ${close}
    </main>`;
  const whatNext = isAtTheEnd ? "Play starts it again." : "Press Play or Forward.";
  const isRunning = isPlaying && !isAtTheEnd;
  function playOrPause() {
    if (isAtTheEnd) setStep(0);
    setPlaying(!isRunning);
  }
  return html`<div class="remote replay">
    <header>
      <div><${Heading} state=${state} games=${games} /></div>
      ${close}
    </header>
    <main>
      <div class="scores">
        <${Picture} state=${state} games=${games} /><${GameTurn} state=${state} />
      </div>
      <div class="controls">
        <div>
          <p class="replay-step" role="status">
            ${partial ? "This game cannot be played back. This is how it ended." : `Replay, step ${step + 1} of ${states.length}${more ? " or more" : ""}. ${whatNext}`}
          </p>
          ${
            legs.length > 0 &&
            html`<details class="replay-legs">
              <summary>Each leg's result</summary>
              <${Legs} legs=${legs} games=${games} />
            </details>`
          }
        </div>
        <div class="pad"><${GameBoard} state=${state} /></div>
        <input
          type="range"
          aria-label="Dart"
          max=${states.length - 1}
          value=${step}
          onInput=${(event) => setStep(+event.target.value)}
        />
        <nav class="bar">
          <button data-repeats="back" disabled=${!step} onClick=${() => setStep(step - 1)}>
            Back
          </button>
          <button disabled=${states.length < 2} onClick=${playOrPause}>
            ${isRunning ? "Pause" : "Play"}
          </button>
          <button
            class="main"
            data-repeats="forward"
            disabled=${isAtTheEnd}
            onClick=${() => setStep(step + 1)}
          >
            Forward
          </button>
        </nav>
      </div>
    </main>
  </div>`;
}
