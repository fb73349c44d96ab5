// Every board of a venue on one screen.

import { goTo, isFramed } from "./access.js";
import { Fit } from "./fit.js";
import { sideClasses } from "./pictures/sides.js";
import { Alerts, faults } from "./scoreboard/alerts.js";
import { Prompt } from "./scoreboard/turn.js";
import { UpNext } from "./scoreboard/up-next.js";
import { sideInFocus } from "./state.js";
import { html } from "./view.js";
import { figure, short, titleOf } from "./words.js";

const MOST_IN_A_COLUMN = 4;
const MOST_COLUMNS = 3;

function openCompetitions() {
  const isTv = matchMedia("(min-width: 900px) and (min-height: 500px)").matches;
  goTo({ view: isTv || isFramed ? "bracket" : "competitions", competition: "" });
}

/** During a choice leg's cork, the state's game and scores are those of a stand-in. */
const isChoosing = ({ cork }) => Boolean(cork) && cork.purpose === "choice";

function Sides({ state }) {
  const { sides } = state;
  const columns = Math.min(Math.ceil(sides.length / MOST_IN_A_COLUMN), MOST_COLUMNS);
  const line = ({ name, score, legs, handicap }, index) =>
    html`<p class=${sideClasses(state, index, "standing")}>
      <span>${name}${Boolean(handicap) && html`<small>Handicap ${handicap}</small>`}</span>
      <b>${isChoosing(state) ? `${legs} ${legs === 1 ? "leg" : "legs"}` : figure(score)}</b>
    </p>`;
  return html`<${Fit} class="standings" text=${state.game_id} style=${{ "--abreast": columns }}>
    ${sides.map(line)}
  <//>`;
}

const gameOf = (games, state) => (isChoosing(state) ? "Choice" : titleOf(games, state.game));

function Tile({ name, tile: { status, isOnline }, shown: { state }, games }) {
  const [trouble] = isOnline ? faults({ status })[0] || [] : ["Offline"];
  const call = state && state.up_next;
  const isInUse = Boolean(state && state.turn) && !call;
  const darts = isInUse && state.phase !== "finished" ? state.turn.darts.slice(-3) : [];
  const words = () =>
    html`<footer class="side-${sideInFocus(state)}">
      <${Fit} class="recap" text=${state.recap} /><${Prompt} state=${state} />
    </footer>`;
  return html`<section class="tile ${isOnline ? "" : "is-offline"}" aria-label=${name}>
    <button
      class="opener"
      aria-label="Open ${name}"
      onClick=${() => goTo({ view: "", board: name })}
    />
    <header>
      <h2>${name}</h2>
      <b>${darts.map(({ segment }) => short(segment, state.options)).join(" · ")}</b>
      <${Fit} class="playing" text=${isInUse ? gameOf(games, state) : call ? "Up next" : "Free"} />
    </header>
    ${call && html`<${UpNext} call=${call} />`} ${isInUse && html`<${Sides} state=${state} />`}
    ${trouble ? html`<footer><${Fit} class="fault" text="⚠ ${trouble}" /></footer>` : isInUse && words()}
  </section>`;
}

export function Wall({ tiles, hasBroker, isLost, games }) {
  const names = [...tiles.keys()].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const columns = Math.ceil(Math.sqrt(names.length)) || 1;
  const rows = Math.ceil(names.length / columns) || 1;
  // A tile is at least 13 of its letters high and 17 wide.
  const fontSize = `${Math.min(3.8 / rows, 5.2 / columns)}rem`;
  const style = { "--columns": columns, "--rows": rows, fontSize };
  return html`<nav class="way-back">
      Tap a board.
      <button onClick=${openCompetitions}>Competitions</button>
      <button onClick=${() => goTo({ view: "" })}>Back to play</button>
    </nav>
    <div class="tv ${isLost || !hasBroker ? "is-lost" : ""}">
      <${Alerts}
        isLost=${isLost}
        unreachable=${!hasBroker && "the venue's broker is out of reach"}
      />
      <main class="venue" style=${style}>
        ${names.map((name) => {
          const tile = tiles.get(name);
          const shown = (tile.status && tiles.get(tile.status.plays_in)) || tile;
          return html`<${Tile}
            key=${name}
            name=${name}
            tile=${tile}
            shown=${shown}
            games=${games}
          />`;
        })}
      </main>
    </div>`;
}
