// The screen for a TV.

import { goTo } from "../access.js";
import { Invitation, useIsIdle } from "../invitation.js";
import { isEntered } from "../state.js";
import { html, useKept } from "../view.js";
import { Alerts } from "./alerts.js";
import { GameBoard, GameTurn, Heading, Picture } from "./game.js";
import { CallerSwitch, Moments } from "./moments.js";
import { Remarks } from "./remarks.js";

export function Scoreboard(page) {
  const { state, board, session } = page;
  const [hasCaller, setCaller] = useKept("caller", false);
  const isIdle = useIsIdle(state);
  return html`<div class="tv ${page.isLost ? "is-lost" : ""}">
    <${Alerts} ...${page} />
    <${Remarks} ...${page} showsIgnored=${true} />
    <header>
      <${Heading} ...${page} />
      <nav>
        <button onClick=${() => goTo({ view: "records" })}>Records</button>
        <${CallerSwitch} isOn=${hasCaller} setOn=${setCaller} />
        ${
          session.role !== "watch" &&
          html`<button onClick=${() => goTo({ view: "remote" })}>Remote</button>`
        }
      </nav>
      <p class="place">${board}</p>
    </header>
    <main>
      ${
        state.game
          ? html`<${Picture} ...${page} />`
          : html`<p class="welcome"><b>Ready to play</b> ${state.prompt}</p>`
      }
      ${isIdle && html`<${Invitation} ...${page} />`}
      ${!isEntered(state) && !(isIdle && state.game) && html`<div class="aiming"><${GameBoard} state=${state} /></div>`}
    </main>
    ${state.game && html`<${GameTurn} state=${state} heedsReady=${true} />`}
    <${Moments} ...${page} hasCaller=${hasCaller} />
  </div>`;
}
