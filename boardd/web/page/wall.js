// Every board of a venue on one screen.

import { Fit } from "./fit.js";
import { sideClasses } from "./pictures/sides.js";
import { Alerts, faults } from "./scoreboard/alerts.js";
import { Prompt } from "./scoreboard/turn.js";
import { sideUp } from "./state.js";
import { html } from "./view.js";
import { figure, short, titleOf } from "./words.js";

function Tile({ name, tile, shown, games }) {
  const { status, isOnline } = tile;
  const { state } = shown;
  const [trouble] = isOnline ? (faults({ status })[0] ?? []) : ["Offline"];
  const darts = state?.turn?.darts.slice(-3).map(({ segment }) => short(segment)) ?? [];
  const winner = state?.phase === "finished" && state.sides[state.winner]?.name;
  return html`<section class="tile ${isOnline ? "" : "is-offline"}" aria-label=${name}>
    <header>
      <h2>${name}</h2>
      <span>${state?.turn ? titleOf(games, state.game) : "Free"}</span>
    </header>
    <div class="lines ${state?.sides.length > 4 ? "are-many" : ""}">
      ${
        state?.turn &&
        state.sides.map(
          (side, index) =>
            html`<p class=${sideClasses(state, index, "line")}>
              <span>${side.name}</span><b>${figure(side.score)}</b>
            </p>`,
        )
      }
    </div>
    ${state?.turn && html`<div class="words side-${sideUp(state)}"><${Fit} class="recap" text=${state.recap} /><${Prompt} state=${state} /></div>`}
    <footer class=${trouble ? "fault" : ""}>
      ${trouble ? `⚠ ${trouble}` : winner ? `Won by ${winner}` : darts.join(" · ")}
    </footer>
  </section>`;
}

export function Wall({ wall, hasBroker, isLost, games }) {
  const names = [...wall.keys()].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const columns = Math.ceil(Math.sqrt(names.length)) || 1;
  const style = { "--columns": columns, "--rows": Math.ceil(names.length / columns) || 1 };
  return html`<div class="tv ${isLost || !hasBroker ? "is-lost" : ""}">
    <${Alerts} isLost=${isLost || !hasBroker} />
    <main class="venue" style=${style}>
      ${names.map((name) => {
        const tile = wall.get(name);
        const shown = wall.get(tile.status?.plays_in) ?? tile;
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
