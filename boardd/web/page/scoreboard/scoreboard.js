// The screen for a TV.

import { goTo, isFramed } from "../access.js";
import { Invitation, useIsIdle } from "../invitation.js";
import { isEntered } from "../state.js";
import { html, useKept } from "../view.js";
import { Alerts } from "./alerts.js";
import { BetweenGames, BoardMenu, FreeThrowBoard, showsMenu } from "./board-menu.js";
import { GameBoard, GameTurn, Heading, Picture } from "./game.js";
import { CallerSwitch, Moments } from "./moments.js";
import { Remarks } from "./remarks.js";
import { UpNext } from "./up-next.js";

function Scores({ isIdle, ...page }) {
  const { state } = page;
  const invitation = isIdle && html`<${Invitation} ...${page} />`;
  if (state.up_next) return html`<${UpNext} call=${state.up_next} />${invitation}`;
  const Darts = state.free_throw ? FreeThrowBoard : GameBoard;
  return html`${
    state.game ? html`<${Picture} ...${page} />` : html`<p class="welcome"><b>Ready to play</b></p>`
  }
  ${invitation}
  ${!isEntered(state) && !(isIdle && state.game) && html`<div class="aiming"><${Darts} state=${state} /></div>`}`;
}

function Strip({ state }) {
  if (showsMenu(state)) return null;
  if (state.free_throw || state.up_next || !state.game)
    return html`<${BetweenGames} state=${state} />`;
  return html`<${GameTurn} state=${state} heedsReady=${true} />`;
}

export function Scoreboard(page) {
  const { state, board, mayPlay, isFar } = page;
  const [hasCaller, setCaller] = useKept("caller", false);
  const isIdle = (useIsIdle(state) || Boolean(state.up_next)) && !isFar && !isFramed;
  return html`<div class="tv ${page.isLost ? "is-lost" : ""}">
    <${Alerts} ...${page} />
    <${Remarks} ...${page} showsIgnored=${true} />
    <header>
      <${Heading} ...${page} />
      <nav>
        ${!isFramed && html`<button onClick=${() => goTo({ view: "records" })}>Records</button>`}
        <button onClick=${() => goTo({ view: "wall" })}>Venue</button>
        <${CallerSwitch} isOn=${hasCaller} setOn=${setCaller} />
        ${mayPlay && html`<button onClick=${() => goTo({ view: "remote" })}>Remote</button>`}
      </nav>
      <p class="place">${board}</p>
    </header>
    <main>
      ${showsMenu(state) ? html`<${BoardMenu} state=${state} />` : html`<${Scores} ...${page} isIdle=${isIdle} />`}
    </main>
    <${Strip} state=${state} />
    <${Moments} ...${page} hasCaller=${hasCaller} />
  </div>`;
}
